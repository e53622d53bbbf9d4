import { randomFillSync } from 'node:crypto';
import { existsSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MEGABYTE = 2 ** 20;
const RESERVE = 8 * MEGABYTE;
/** PGlite hangs if it cannot make the next file of its log, which takes a megabyte. */
const FLOOR = 2 * MEGABYTE;

export const diskFull = () =>
  Object.assign(new Error('The disk is full; free some space and try again.'), { code: 'ENOSPC' });

/** A file that is given up when the disk fills, so that there is room to store what is paid for and to say why work stops. */
export class DiskReserve {
  private readonly path: string;
  private held: boolean;

  constructor(private readonly folder: string) {
    this.path = join(folder, 'reserve');
    this.held = existsSync(this.path);
  }

  /** `low`: no new work may start. `none`: the database must not be touched. */
  room(): 'enough' | 'low' | 'none' {
    const { bavail, bsize, blocks } = statfsSync(this.folder);
    // Some network file systems report no sizes.
    const free = blocks > 0 ? bavail * bsize : Infinity;
    if (this.held && free < 2 * FLOOR) {
      rmSync(this.path, { force: true });
      this.held = false;
      return 'low';
    }
    if (!this.held && free > 2 * RESERVE) {
      // Random, since a file system that compresses would set nothing aside for zeros.
      writeFileSync(this.path, randomFillSync(Buffer.allocUnsafe(RESERVE)));
      this.held = true;
    }
    return this.held ? 'enough' : free < FLOOR ? 'none' : 'low';
  }
}
