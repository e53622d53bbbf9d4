import { profileSchema, scriptOf, type Brief, type Job, type Profile } from '#contracts';
import type { MinedTerm } from '#quality';

/** A profile from a job's brief. What a model has decided stays pending, unless it cannot be wrong. */
export function draftProfile(
  { settings, source, document }: Job,
  brief: Brief,
  mined: readonly MinedTerm[],
): Profile {
  const names = new Set(mined.flatMap(({ text, isName, isAlsoWord }) => (isName && !isAlsoWord ? text : [])));
  const terms = settings.to.flatMap((to) =>
    brief.languages[to]!.terms.map((term) => {
      const keptAsWritten =
        term.source === term.target && term.kind !== 'term' && scriptOf(to) === scriptOf(document!.language);
      return {
        ...term,
        to,
        status: !term.discovered || (keptAsWritten && names.has(term.source)) ? 'approved' : 'pending',
      };
    }),
  );
  return profileSchema.parse({
    description: `Prepared from ${source.name}.`,
    extends: 'common',
    defaults: { goal: settings.goal },
    extent:
      settings.goal === 'modernise'
        ? 'Modernise spelling and grammar throughout, and words only where a reader of today would stumble.'
        : undefined,
    prompt: settings.to.map((to) => brief.languages[to]!.style).join('\n\n'),
    terms,
  });
}
