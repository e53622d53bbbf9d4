export { type Archive, type Contents, holdsMember, isZip, makeArchive, openArchive } from './archive.js';
