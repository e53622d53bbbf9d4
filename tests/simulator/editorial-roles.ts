import { decode, encode } from 'gpt-tokenizer/encoding/o200k_base';
import { glossaryOf, linesOf } from './prompt-lines.js';
import { seededRandom } from './random.js';
import { TITLES } from './translator-roles.js';

const TOKENS = { style: 600, scene: 30, term: 25, story: 100 };
const FILLER = encode(
  ' Keep the register plain and the voices apart, and let friends use the familiar form.'.repeat(60),
);

/** A text that begins as given, and has about so many tokens. */
const padded = (start, tokens) => start + decode(FILLER.slice(0, Math.max(0, tokens - encode(start).length)));

const direct = ({ system, user }) =>
  system.includes('style guide')
    ? padded('Style guide.', TOKENS.style)
    : linesOf(user)
        .map(({ number, source }) =>
          padded(`${number}|It opens with "${source.slice(0, 24).toWellFormed()}".`, TOKENS.scene),
        )
        .join('\n');

/** Lists the names that its own translator leaves as they are. */
async function listTerms({ user, from, to }, world) {
  const entries = await Promise.all(
    linesOf(user).map(async ({ number, source }) => {
      const [name, example] = source.split('|');
      const { driftName, flipName } = world.options;
      const planted = name === driftName || name === flipName;
      // As a model would, it takes a capital at the start of a sentence for no sign of a name.
      const onlyOpens = !new RegExp(`[\\p{L},] ${name}`, 'u').test(example);
      const isName = /^\p{Lu}/u.test(name) && !onlyOpens;
      if (!planted && !(isName && (await world.translate.keeps({ from, to, name })))) return [];
      return padded(`${number}|character|${name}|${name === flipName ? 'female' : ''}|`, TOKENS.term);
    }),
  );
  return entries.flat().join('\n') || 'none';
}

function faultIn({ source, text }, user, { options, planted }) {
  if (planted.has(text)) return 'mistranslation|It says something else than the source.';
  const female = options.flipName && /female/.test(glossaryOf(user).get(options.flipName)?.about ?? '');
  return female && source.includes(options.flipName) && text.includes(`${TITLES.male} `)
    ? `gender|${options.flipName} is a woman.`
    : undefined;
}

/** Reports what was planted, and on a first look a share of sound lines too. */
function audit({ user }, world) {
  const firstLook = ({ source, remark }) =>
    !/second try|Polished|Shortened/.test(remark) &&
    seededRandom('audit', source)() < (world.options.auditFaults ?? 0);
  const faults = linesOf(user).flatMap((line) => {
    const fault =
      faultIn(line, user, world) ??
      (firstLook(line) && 'omission|A shade of the meaning of the source is missing here.');
    return fault ? `${line.number}|${fault}` : [];
  });
  return faults.join('\n') || 'OK';
}

function adjudicate({ user }, { planted }) {
  const sound = linesOf(user).findLast(({ source }) => !planted.has(source));
  return sound
    ? `${sound.number}|It is faithful to the source.`
    : '0|Every version says something else than the source.';
}

const SOURCES = [
  { url: 'https://example.org/library/confessions', title: 'The manuscript tradition' },
  { url: 'https://example.org/lives/thagaste', title: 'A life in Roman Africa' },
];
const FINDINGS = [
  'The work was written in Hippo Regius about 397, some years after its author had left Milan and the circle of Bishop Ambrose.',
  'Its oldest witness is the Codex Sessorianus, which was copied in Italy around 550 and is now kept in Rome.',
  'The first printed edition came from Johann Mentelin at Strasbourg in 1470, and the Maurist monks revised the text in 1679.',
  'Readers have long disputed whether the last three books, which turn to Genesis, belong to the first plan of the work.',
];
const cited = () =>
  FINDINGS.map((finding, i) => `${finding} See [${SOURCES[i % 2].title}](${SOURCES[i % 2].url}).`).join(
    '\n\n',
  );

/** With `noSearch` it answers from memory, as a model does that has chosen not to search. */
const research = (_, { options }) => ({
  content: cited(),
  annotations: options.noSearch
    ? []
    : SOURCES.map((source) => ({ type: 'url_citation', url_citation: source })),
});

/** Retells its dossier, or with `inventPost`, cites a page that is not in it. */
const essay = ({ user }, { options }) =>
  user.split('Dossier:\n')[1] +
  (options.inventPost ? ' See also [a recent study](https://example.org/invented).' : '');

export const editorialRoles = {
  'the researcher': research,
  'the essayist': essay,
  'the director': direct,
  'the terminologist': listTerms,
  'the continuity editor': ({ user }) =>
    padded(`Up to: ${user.slice(-40).toWellFormed().replace(/\n/g, ' ')}`, TOKENS.story),
  'the auditor': audit,
  'the continuity reader': (prompt, world) =>
    audit(prompt, { ...world, options: { ...world.options, auditFaults: 0 } }),
  'the adjudicator': adjudicate,
};
