import {
  BadInput,
  baseLanguage,
  keepsPlaceholders,
  knownTag,
  languageName,
  parseInline,
  plainText,
  printInline,
  type InlinePart,
} from '#contracts';
import { decodeXML, escapeText } from 'entities';
import { execa } from 'execa';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withScratchFolder } from './files.js';
import { ProviderError, quoted } from './provider-error.js';

/** The installed directions, such as `eng-spa`, or undefined if Apertium is not installed. */
export async function apertiumModes(): Promise<string[] | undefined> {
  const { failed, stdout } = await execa('apertium', ['-l'], { reject: false });
  return failed ? undefined : (stdout.match(/\S+-\S+/g) ?? []);
}

const languagesOf = (mode: string) => mode.split('-').map((side) => knownTag(side.split('_')[0]!) ?? side);

export async function apertiumMode(from: string, to: string): Promise<string> {
  const otherwise = 'or use a language model with --engine';
  const modes = await apertiumModes();
  if (!modes) {
    throw new BadInput(
      `Apertium is not installed; run "sudo apt-get install apertium apertium-eng-spa", ${otherwise}.`,
    );
  }
  const wanted = [from, to].map(baseLanguage).join();
  const mode = modes
    .toSorted((a, b) => a.length - b.length)
    .find((each) => languagesOf(each).join() === wanted);
  if (mode) return mode;
  const installed = [...new Set(modes.map((each) => languagesOf(each).join(' to ')))].join(', ') || 'none';
  throw new BadInput(
    `Apertium has no ${languageName(from)} to ${languageName(to)} pair here (installed: ${installed}); install one if it exists, ${otherwise}.`,
  );
}

/** With Transfuse installed, Apertium moves `<b>` with its words. It leaves `<img>` where it stands. */
function toHtml(text: string): string {
  const tags = parseInline(text).map((part) => {
    if (part.type === 'text') return escapeText(part.text.replaceAll('’', "'").replaceAll('\u00a0', ' '));
    return part.type === 'close' ? '</b>' : `<${part.type === 'open' ? 'b' : 'img'} id="${part.id}">`;
  });
  return tags.join('').replaceAll('\n', '<br>');
}

function fromHtml(html: string): string {
  const open: number[] = [];
  const parts = html.split(/(<[^>]*>)/).flatMap((piece): InlinePart[] => {
    const id = Number(/id="(\d+)"/.exec(piece)?.[1]);
    if (piece.startsWith('<br')) return [{ type: 'text', text: '\n' }];
    if (piece.startsWith('<img')) return [{ type: 'lone', id }];
    if (piece.startsWith('<b ')) {
      open.push(id);
      return [{ type: 'open', id }];
    }
    if (piece === '</b>') return [{ type: 'close', id: open.pop() ?? 0 }];
    return piece.startsWith('<') ? [] : [{ type: 'text', text: decodeXML(piece).replace(/[ \n]+/g, ' ') }];
  });
  return printInline(parts).trim();
}

function run(mode: string, texts: readonly string[], signal: AbortSignal): Promise<string[]> {
  // Through files, because Apertium prints nothing when its standard input is a socket.
  return withScratchFolder(async (folder) => {
    const [input, output] = [join(folder, 'in'), join(folder, 'out')];
    await writeFile(input, texts.map((text) => `<p>${toHtml(text)}</p>\n`).join(''));
    const options = { cancelSignal: signal, reject: false, stdin: 'ignore' } as const;
    const { failed, stderr } = await execa('apertium', ['-u', '-f', 'html', mode, input, output], options);
    const html = failed ? '' : await readFile(output, 'utf8').catch(() => '');
    if (!html.trim())
      throw new ProviderError(
        'passing',
        `Apertium gave no text${quoted(stderr, [])}; check its ${mode} pair.`,
      );
    const paragraphs = [...html.matchAll(/<p>(.*?)<\/p>/gs)];
    if (paragraphs.length === texts.length) return paragraphs.map(([, paragraph]) => fromHtml(paragraph!));
    // The caller answers this fault with smaller batches.
    throw new ProviderError('too-long', 'Apertium lost text.');
  });
}

const hasWords = (part: InlinePart): part is InlinePart & { type: 'text' } =>
  part.type === 'text' && /\p{L}/u.test(part.text);

export async function translateWithApertium(mode: string, texts: readonly string[], signal: AbortSignal) {
  if (texts.length === 0) return [];
  const results = await run(mode, texts, signal);
  // Where reordering has split or lost a placeholder, the stretches between placeholders go one by one.
  const broken = texts.flatMap((text, i) =>
    keepsPlaceholders(text, results[i]!) ? [] : { i, parts: parseInline(text) },
  );
  const stretches = broken.flatMap(({ parts }) => parts.filter(hasWords));
  if (stretches.length === 0) return results;
  const translated = await run(
    mode,
    stretches.map((part) => printInline([part]).trim()),
    signal,
  );
  stretches.forEach((part, i) => {
    part.text = part.text.replace(part.text.trim(), () => plainText(translated[i]!));
  });
  for (const { i, parts } of broken) results[i] = printInline(parts);
  return results;
}
