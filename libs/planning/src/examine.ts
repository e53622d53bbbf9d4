import { BadInput, baseLanguage, knownTag, languageInName, languageName, plainText } from '#contracts';
import type { Document, JobSettings } from '#contracts';
import { readSource, type Source } from '#formats';
import { detectLanguage } from '#quality';

/** Files often declare the language of their template, so the text decides, and a declaration only refines it. */
async function languageOf(document: Document, name: string): Promise<string | undefined> {
  const declared = (document.language && knownTag(document.language)) || languageInName(name);
  const detected = await detectLanguage(document.units.map(({ text }) => plainText(text)));
  return detected && baseLanguage(detected) !== baseLanguage(declared ?? '')
    ? detected
    : (declared ?? detected);
}

/** Reads a file as a job would, with no model and no database. */
export async function examine(source: Source, { from }: Pick<JobSettings, 'from'>) {
  const reading = await readSource(source);
  const language = from ?? (await languageOf(reading.document, source.name));
  return { reading, document: { ...reading.document, language } satisfies Document };
}

/** The source's language, once it is sure that there is something to translate. */
export function translatableLanguage(name: string, document: Document, { to }: JobSettings): string {
  const { language, units } = document;
  if (units.length === 0)
    throw new BadInput(`${name} holds no text to translate; check that it is the right file.`);
  if (!language)
    throw new BadInput(`The language of ${name} is not clear from its text; name it with --from.`);
  if (to.includes(language)) {
    throw new BadInput(
      `${name} is already in ${languageName(language)}; choose another --to, or correct it with --from.`,
    );
  }
  return language;
}
