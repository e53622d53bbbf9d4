import { BadInput, baseLanguage, knownTag, languageInName, languageName, plainText } from '#contracts';
import type { Document, JobSettings } from '#contracts';
import {
  checkConvertible,
  formatByExtension,
  mendDocument,
  readSections,
  readSource,
  readTextFirst,
  type Source,
} from '#formats';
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
export async function examine(
  source: Source,
  { from, textFirst, section }: Pick<JobSettings, 'from' | 'textFirst' | 'section'>,
) {
  const whole = await (textFirst && !section ? readTextFirst : readSource)({ ...source, language: from });
  const reading = section ? await readSections(source, whole, section) : whole;
  const mended = mendDocument(reading.document);
  const language = from ?? (await languageOf(mended, source.name));
  return { reading, document: { ...mended, language } satisfies Document };
}

/** The source's language, once it is sure that there is a work to do something with. */
export function languageOfWork(name: string, { language, units }: Document): string {
  if (units.length === 0)
    throw new BadInput(`${name} holds no text to translate; check that it is the right file.`);
  if (!language)
    throw new BadInput(`The language of ${name} is not clear from its text; name it with --from.`);
  return language;
}

/** Refuses a job that does not fit its source. */
export function checkTask(
  name: string,
  { language, format: own }: { language: string; format: string },
  { to, goal, format, production }: JobSettings,
): void {
  if (production?.listen && formatByExtension(own)?.family === 'subtitles')
    throw new BadInput(`${name} is timed text, and only documents can be narrated.`);
  if (format) checkConvertible(name, own, format);
  if (goal === 'translate' && to.includes(language)) {
    throw new BadInput(
      `${name} is already in ${languageName(language)}; choose another --to, or correct it with --from.`,
    );
  }
  if (goal !== 'translate' && to.some((each) => baseLanguage(each) !== baseLanguage(language))) {
    throw new BadInput(
      `--goal ${goal} works within one language, and ${name} is in ${languageName(language)}; leave out --to.`,
    );
  }
}
