import { BadInput, languageInName } from '#contracts';
import { isRecording } from '#planning';
import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Context } from './context.js';
import { checkReadable } from './files.js';
import { formatOf, originalsAmong, workOf } from './originals.js';
import { isOursOrAbsent } from './outputs.js';

const inEpisodeOrder = new Intl.Collator('en', { numeric: true }).compare;

/** What a folder holds to translate: not Dragoman's own outputs, and not a video whose subtitles lie beside it. */
async function sourcesIn(context: Context, folder: string): Promise<string[]> {
  const [texts, recordings]: [string[], string[]] = [[], []];
  for (const name of (await readdir(folder)).filter((each) => !each.startsWith('.')).sort(inEpisodeOrder)) {
    const path = join(folder, name);
    const format = formatOf(name);
    if (!(await stat(path)).isFile()) continue;
    const kind = format && format.id !== 'json' ? texts : (await isRecording(path)) ? recordings : undefined;
    // Hashing a video is slow, and only one with a language in its name can be an output.
    const mayBeOurs = languageInName(name) !== undefined || kind === texts;
    if (kind && !(mayBeOurs && (await isOursOrAbsent(context, path)))) kind.push(path);
  }
  const subtitled = new Set(texts.filter((path) => formatOf(path)?.family === 'subtitles').map(workOf));
  const sources = [
    ...(await originalsAmong(context, texts)),
    ...recordings.filter((path) => !subtitled.has(workOf(path))),
  ].sort(inEpisodeOrder);
  if (sources.length === 0)
    throw new BadInput(
      `${folder} holds no subtitles, documents or recordings; name the folder that has them.`,
    );
  return sources;
}

/** The files that a command names, each once and each readable. A folder stands for the sources directly in it. */
export async function inputFiles(context: Context): Promise<string[]> {
  const files: string[] = [];
  for (const path of context.args) {
    const isFolder = await stat(path).then(
      (found) => found.isDirectory(),
      () => false,
    );
    files.push(...(isFolder ? await sourcesIn(context, path) : [path]));
  }
  for (const file of files) await checkReadable(file);
  return [...new Map(files.map((file) => [resolve(file), file])).values()];
}
