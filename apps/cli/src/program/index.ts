// In the order of --help.
import './files.js';
import './jobs.js';
import './review.js';
import './editorial.js';
import './operations.js';

export { program } from './declare.js';
