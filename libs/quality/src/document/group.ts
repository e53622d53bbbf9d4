import type { Unit } from '#contracts';

/** Units that say the same thing. Either side is empty where the other has no counterpart. */
export interface Group {
  sources: Unit[];
  targets: Unit[];
}
