import { collapseSpaces, estimateTokens, plainText, type Unit } from '#contracts';
import { clip } from '#planning';

export interface Scene {
  first: number;
  text: string;
}

const SHORTEST = 150;
/** Subtitles have no chapters, so a scene ends at a pause once it is this long. */
const USUAL_FOR_CUES = 600;
const PAUSE_MS = 2000;

/** Cuts a work at its chapters or pauses, into parts of at most so many tokens. */
export function scenesOf(units: readonly Unit[], most: number): Scene[] {
  const scenes: Scene[] = [];
  let size = 0;
  units.forEach((unit, index) => {
    const text = clip(collapseSpaces(plainText(unit.text)), most);
    const tokens = estimateTokens(text);
    const last = units[index - 1];
    const pause = (unit.start ?? 0) - (last?.end ?? 0) > PAUSE_MS || size > USUAL_FOR_CUES * 2;
    const natural =
      unit.kind === 'cue'
        ? size > USUAL_FOR_CUES && pause
        : size > SHORTEST && last?.section !== unit.section;
    if (!last || natural || size + tokens > most) {
      scenes.push({ first: index, text: '' });
      size = 0;
    }
    scenes.at(-1)!.text +=
      `${size > 0 ? ' ' : ''}${unit.speaker && unit.speaker !== last?.speaker ? `[${unit.speaker}] ` : ''}${text}`;
    size += tokens;
  });
  return scenes;
}

const MOST_IN_A_SHARD = 5;

export function shardsOf(scenes: readonly Scene[], most: number): Scene[][] {
  const shards: Scene[][] = [];
  let size = Infinity;
  for (const scene of scenes) {
    const tokens = estimateTokens(scene.text);
    if (size + tokens > most || shards.at(-1)!.length === MOST_IN_A_SHARD) {
      shards.push([]);
      size = 0;
    }
    shards.at(-1)!.push(scene);
    size += tokens;
  }
  return shards;
}

/** As many of some lines as fit, taken evenly from start to end. */
export function evenly(lines: readonly string[], tokens: number): string[] {
  const every = Math.ceil(estimateTokens(lines.join('\n')) / tokens);
  return lines.filter((_, i) => i % every === 0);
}
