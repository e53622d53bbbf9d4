import { counted, hard, type Finding } from '#contracts';
import type { Root } from 'mdast';
import { cluesIn, rankLanguages, traitsKey } from '../languages/identify.js';
import { sizeOf } from '../languages/lengths.js';
import { countScripts, scriptsOf } from '../languages/scripts.js';
import { wordsOf } from '../text/words.js';
import { addressesIn, NUMBERED, pageOf, type Dossier } from './citations.js';
import { fillerIn } from './filler.js';
import { parseMarkdown, proseOf } from './markdown.js';
import { distinctivePhrases, isYear, usesPhrase } from './phrases.js';

/** A longer list than this is not all cited in the text; the post's list of sources holds the rest. */
const MOST_CITED = 10;
const PHRASE_SHARE = { sameLanguage: 0.5, translated: 0.25 };
const LETTERS_A_WORD = 5;
const IDENTIFIER = /\b10\.\d{4,9}\/[\w.;/:-]{0,200}\w|(?<=\bISBN[ :-]{1,3})\d[\d-]{8,15}[\dX]/g;

const wordCount = (prose: string) => Math.round(sizeOf(prose) / LETTERS_A_WORD);
const listed = (items: readonly string[]) =>
  items
    .slice(0, 16)
    .map((item) => `"${item.slice(0, 200)}"`)
    .join(', ');
/** The language whose common words a text uses most, if it uses enough of any. */
function likelyLanguage(prose: string): string | undefined {
  const words = wordsOf(prose);
  const [language, clues = 0] = rankLanguages(cluesIn(words))[0] ?? [];
  return clues >= words.length / 8 ? language : undefined;
}

function mainScript(prose: string): string {
  return [...countScripts(wordsOf(prose))].sort((a, b) => b[1] - a[1])[0]?.[0] ?? '';
}

/** What the gate asks of a post, so that a prompt can ask for the same. */
export interface PostRequirements {
  /** How many of the dossier's sources the text must cite. */
  citations: number;
  phrases: string[];
  phrasesNeeded: number;
  words: { least: number; most: number };
}

export function postRequirements(dossier: Dossier, language?: string): PostRequirements {
  const root = parseMarkdown(dossier.text);
  const prose = proseOf(root);
  const from = likelyLanguage(prose);
  const sameScript = !language || scriptsOf(language).includes(mainScript(prose));
  const translated = !sameScript || (from && language && from !== traitsKey(language));
  // In another script, only figures look the same.
  const phrases = distinctivePhrases(root, from).filter((phrase) => sameScript || isYear(phrase));
  const words = wordCount(prose);
  return {
    citations: Math.min(MOST_CITED, new Set(dossier.citations.map(({ url }) => pageOf(url))).size),
    phrases,
    phrasesNeeded: Math.ceil(phrases.length * PHRASE_SHARE[translated ? 'translated' : 'sameLanguage']),
    words: { least: Math.min(500, Math.ceil(words / 4)), most: Math.max(2 * words, words + 200) },
  };
}

function citationFindings(
  body: Root,
  prose: string,
  { text, citations }: Dossier,
  needed: number,
): Finding[] {
  if (citations.length === 0)
    return [hard('meaning', 'post-unresearched', 'The dossier cites nothing, so no post can rest on it.')];
  const numbered = [...proseOf(body, ['link']).matchAll(NUMBERED)].flatMap(([, numbers]) =>
    numbers!.split(',').map(Number),
  );
  const cited = [
    ...addressesIn(body).map(({ url }) => url),
    ...numbered.map((n) => citations[n - 1]?.url ?? `[${n}]`),
  ];
  const sources = new Map(citations.map(({ url }) => [pageOf(url), url]));
  const pages = new Set(cited.map(pageOf));
  const missing = [...sources].filter(([page]) => !pages.has(page)).map(([, url]) => url);
  const known = [text, ...sources.values()].join(' ').toLowerCase();
  const identifiers = [...new Set(prose.match(IDENTIFIER))]
    .slice(0, 100)
    .filter((each) => !known.includes(each.toLowerCase()));
  const foreign = [...new Set(cited.filter((url) => !sources.has(pageOf(url)))), ...identifiers];
  const findings: Finding[] = [];
  const found = sources.size - missing.length;
  if (found < needed) {
    findings.push(
      hard(
        'meaning',
        'post-citation-missing',
        `The post cites ${found} of the dossier's sources and must cite ${needed}; it lacks ${listed(missing)}.`,
      ),
    );
  }
  if (foreign.length > 0)
    findings.push(
      hard(
        'meaning',
        'post-citation-foreign',
        `The post cites what the dossier does not: ${listed(foreign)}.`,
      ),
    );
  return findings;
}

/** Proves that a post's body rests on its dossier. The body's language is guessed unless it is given. */
export function checkPost(body: string, dossier: Dossier, language?: string): Finding[] {
  const root = parseMarkdown(body);
  const prose = proseOf(root);
  const written = language ?? likelyLanguage(prose);
  const { citations, phrases, phrasesNeeded, words } = postRequirements(dossier, written);
  const findings = citationFindings(root, prose, dossier, citations);

  const uses = usesPhrase(prose);
  const unused = phrases.filter((phrase) => !uses(phrase));
  const used = phrases.length - unused.length;
  if (used < phrasesNeeded) {
    findings.push(
      hard(
        'meaning',
        'post-ungrounded',
        `The post uses ${used} of the dossier's names, dates and phrases and must use ${phrasesNeeded}; it lacks ${listed(unused)}.`,
      ),
    );
  }
  const filler = fillerIn(proseOf(root, ['blockquote', 'link']), written);
  if (filler.length > 0)
    findings.push(
      hard('meaning', 'post-filler', `The post has stock filler that must go: ${listed(filler)}.`),
    );

  const length = wordCount(prose);
  if (length < words.least || length > words.most) {
    const code = length < words.least ? 'post-too-short' : 'post-too-long';
    findings.push(
      hard(
        'meaning',
        code,
        `The post has about ${counted(length, 'word')}, and its research supports ${words.least} to ${words.most}.`,
      ),
    );
  }
  return findings;
}
