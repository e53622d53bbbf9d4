export { type Archive, holdsMember, isZip, makeArchive, openArchive } from './archive.js';
