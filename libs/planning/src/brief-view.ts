import { estimateTokens, languageName, plainText, toWire } from '#contracts';
import type { Brief, BriefTerm, LanguageBrief, ModelChoice, Term, Unit } from '#contracts';
import { termFinder } from '#quality';
import { flattenCue } from '#quality/subtitles/index';

/** Of a small context, the style guide and rules may take this share. */
const GUIDANCE_SHARE = 1 / 5;
const MOST_TERMS = 40;

const indexes = new WeakMap<LanguageBrief, { termsIn: (text: string) => BriefTerm[]; binding: Term[] }>();

function indexOf(brief: LanguageBrief) {
  if (!indexes.has(brief)) {
    // A common word that a model has listed may rightly be rendered in other ways, so the gate leaves it to the auditor.
    const binding = brief.terms.filter(({ discovered, kind }) => !discovered || kind !== 'term');
    indexes.set(brief, { termsIn: termFinder(brief.terms), binding });
  }
  return indexes.get(brief)!;
}

/** The terms that the glossary gate enforces. */
export const bindingTerms = (brief: LanguageBrief) => indexOf(brief).binding;

export function termsIn(brief: LanguageBrief, texts: readonly string[]): BriefTerm[] {
  return brief.terms.length === 0
    ? []
    : indexOf(brief).termsIn(texts.map((text) => plainText(text)).join('\n'));
}

/** A text as models get it. A cue's line breaks are layout, which is done again for the translation. */
export function flatText({ kind, text }: Pick<Unit, 'kind' | 'text'>): string {
  return kind === 'cue' ? flattenCue(text) : text;
}

export function clip(text: string, tokens: number): string {
  const length = Math.floor((text.length * tokens) / estimateTokens(text));
  return length < text.length
    ? `${text
        .slice(0, length)
        .replace(/ \S{1,20}$/, '')
        .toWellFormed()}…`
    : text;
}

/** What is the same for every request of a job. It follows a role's instructions, so that prompt caches hit. */
export function guidanceOf(
  { style, rules }: LanguageBrief,
  { contextTokens = Infinity }: ModelChoice,
): string {
  const given =
    rules.length > 0 ? `\n\nThe publisher's rules, which outrank all else:\n${rules.join('\n')}` : '';
  const text = given + (style && `\n\nStyle guide:\n${style}`);
  return text && clip(text, contextTokens * GUIDANCE_SHARE);
}

/** Only the glossary entries and characters that occur in some texts. */
export function glossaryLines(brief: LanguageBrief, texts: readonly string[]): string[] {
  return termsIn(brief, texts)
    .slice(0, MOST_TERMS)
    .map(({ source, target, gender, note, aliases }) => {
      const about = [gender, note].filter(Boolean).join('; ');
      return toWire(
        `Glossary: ${[source, ...(aliases ?? [])].join(' / ')} = ${target}${about && ` (${about})`}`,
      );
    });
}

/** The summaries of the scenes that a run of units lies in. */
export function sceneLines({ scenes }: Brief, first: number, last: number): string[] {
  const own = scenes.filter(
    (scene, i) => scene.line && scene.first <= last && (scenes[i + 1]?.first ?? Infinity) > first,
  );
  return own.slice(0, 3).map(({ line }) => toWire(`Scene: ${line}`));
}

export const tagged = (language: string) => `${languageName(language)} (${language})`;
