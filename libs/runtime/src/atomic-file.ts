export { hashOfFile, withScratchFolder, writeAtomically } from '#providers/files';
