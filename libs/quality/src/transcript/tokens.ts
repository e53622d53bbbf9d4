import { baseLanguage, knownTag, type Word } from '#contracts';
import { continuesNumber, isEnglishFiller, sayInEnglish } from './english.js';
import { UNSPACED_LETTER } from './spacing.js';

/** A word as an engine wrote it, taken apart. It holds more than one token where it is said as several words. */
export interface Written extends Word {
  opening: string;
  closing: string;
  startsSentence: boolean;
  tokens: Token[];
}

/** What engines are compared on: one spoken word, or one character of a script that has no spaces. */
export interface Token {
  key: string;
  text: string;
  written: Written;
  start?: number;
  end?: number;
  /** Part of a phrase that the engine repeats over and over. */
  looped?: boolean;
}

const LETTER = String.raw`(?!${UNSPACED_LETTER})[\p{L}\p{N}\p{M}]`;
const TOKEN = new RegExp(String.raw`${UNSPACED_LETTER}\p{M}*|(?:${LETTER})+(?:['’.](?:${LETTER})+)*`, 'gu');
const WORD_START = /[-−.]?\d|[\p{L}\p{N}\p{Sc}%&#]/u;
const UP_TO_WORD_END = /^.*[\p{L}\p{N}\p{M}\p{Sc}%&#+°]/u;
const NOT_SPEECH = /^(?:<[^<>]*>|\[[^[\]]*\])$/;
const ONLY_OPENS = /^[¿¡\p{Ps}\p{Pi}]+$/u;

export function endsSentence({ text, closing }: Pick<Written, 'text' | 'closing'>): boolean {
  const isAbbreviation = closing === '.' && /\p{L}\.\p{L}|^(?:Mrs?|Ms|Dr)$/u.test(text);
  return !isAbbreviation && /\p{Sentence_Terminal}/u.test(closing);
}

/** The part of a word's time that falls to one of its `count` pieces. */
export function shareOfTime(
  { start, end = start }: Pick<Word, 'start' | 'end'>,
  index: number,
  count: number,
) {
  if (start === undefined || end === undefined) return {};
  const step = Math.max(0, end - start) / count;
  return { start: start + step * index, end: start + step * (index + 1) };
}

function splitAtSpaces(word: Word): Word[] {
  const text = word.text.trim();
  if (!text || NOT_SPEECH.test(text)) return [];
  if (!/\s/.test(text)) return [text === word.text ? word : { ...word, text }];
  return text
    .split(/\s+/)
    .map((piece, i, all) => ({ ...word, ...shareOfTime(word, i, all.length), text: piece }));
}

/** The marks before a word, the word, and the marks after it. */
function peel(whole: string): [opening: string, text: string, closing: string] {
  const start = Math.max(0, whole.search(WORD_START));
  const text = UP_TO_WORD_END.exec(whole.slice(start))?.[0] ?? '';
  return [whole.slice(0, start), text, whole.slice(start + text.length)];
}

function takeApart(words: readonly Word[], english: boolean): Written[] {
  const all: Written[] = [];
  let pendingOpening = '';
  let afterFiller = false;
  words.flatMap(splitAtSpaces).forEach((word, i, pieces) => {
    const [opening, text, closing] = peel(word.text);
    const last = all.at(-1);
    if (!text) {
      if (last && !ONLY_OPENS.test(word.text)) last.closing += word.text;
      else pendingOpening += word.text;
    } else if (english && isEnglishFiller(text) && text !== 'ER') {
      if (last && endsSentence({ text, closing }) && !endsSentence(last)) last.closing = closing;
      afterFiller = !endsSentence({ text, closing });
    } else if (
      english &&
      last &&
      !last.closing &&
      continuesNumber(last.text, text, pieces[i + 1]?.text ?? '')
    ) {
      Object.assign(last, { text: `${last.text} ${text}`, closing, end: word.end });
    } else if (last && !last.closing && /^[%\p{Sc}]$/u.test(text) && /\d$/.test(last.text)) {
      Object.assign(last, { text: `${last.text}${english ? '' : '\u00a0'}${text}`, closing, end: word.end });
    } else {
      const { start, end, confidence, speaker } = word;
      const startsSentence = !afterFiller && (!last || endsSentence(last));
      all.push({
        text,
        start,
        end,
        confidence,
        speaker,
        opening: pendingOpening + opening,
        closing,
        startsSentence,
        tokens: [],
      });
      [pendingOpening, afterFiller] = ['', false];
    }
  });
  return all;
}

export function tokenise(words: readonly Word[], language = ''): Token[] {
  const english = baseLanguage(knownTag(language) ?? '') === 'en' || /^english$/i.test(language);
  return takeApart(words, english).flatMap((written, i, all) => {
    const said = english ? sayInEnglish(written.text, all[i + 1]?.text ?? '') : written.text;
    written.tokens = (said.match(TOKEN) ?? [said]).map((text, index, { length }) => ({
      key: text.normalize('NFKC').toLowerCase().replace(/['’.]/g, ''),
      text,
      written,
      ...shareOfTime(written, index, length),
    }));
    return written.tokens;
  });
}
