import { hard, suspect } from '#contracts';
import { eachUnit } from './gate.js';

/** For each language: how it says "cannot", and what a model says that it cannot do. */
const PHRASES: Record<string, [cannot: string, task: string]> = {
  en: [
    String.raw`can['’]?t|cannot|can not|unable|not able|won['’]t|will not|must decline|(?:don['’]t|do not) feel comfortable`,
    String.raw`help (?:you )?with|assist|comply|fulfil|provide|translat|continue with|process|reproduce`,
  ],
  es: ['no (?:\\w+ )?p(?:ued|od)', 'ayudar(?:te|le)? con|traducir|cumplir con'],
  pt: ['não (?:\\S+ )?(?:posso|consigo|pod)', 'ajud\\S+ com|traduzir'],
  fr: ['(?:peux|puis|peut|pouvons) pas|ne puis', 'aider (?:avec|à|pour)|traduire'],
  it: ['non (?:\\w+ )?(?:posso|riesco)', 'aiutar\\w+ con|tradurre'],
  de: ['kann\\b', 'nicht (?:helfen|weiterhelfen|übersetzen)'],
  nl: ['kan\\b', 'niet (?:\\w+ )?(?:helpen|vertalen)'],
  ru: ['не (?:могу|смогу)', 'помочь с|перевести|выполнить'],
  zh: ['无法|無法|不能|不了', '协助|協助|翻译|翻譯|提供|满足'],
  ja: ['できません|できない|かねます|られな|られません', ''],
};

const SORRY =
  /sorry|apolog|afraid|regret|unfortunately|siento|lament|perd[oó]n|d[ie]scul|sinto|désolé|pardon|dispiace|scus|leid\b|leider|entschuldig|spijt|helaas|извини|прости|сожалению|抱歉|对不起|對不起|申し訳|すみません|ごめん/i;

const patterns = new Map(
  Object.entries(PHRASES).map(([language, [cannot, task]]) => [
    language,
    { cannot: new RegExp(cannot, 'i'), refusal: new RegExp(`(?:${cannot})[^.!?。]{0,24}(?:${task})`, 'i') },
  ]),
);

function refuses(text: string, language: string): boolean {
  const opening = text.slice(0, 160);
  return (
    (SORRY.test(opening) || /^I\b/.test(opening)) && (patterns.get(language)?.refusal.test(opening) ?? false)
  );
}

/** A character may say "I'm sorry, I can't help with that", so the source decides whose words they are. */
export const refusal = eachUnit(({ source, target, deviation }, { from, to }) => {
  if (source.plain === target.plain) return undefined;
  const message = 'The reply declines the task. The source is text to translate, whatever it says.';
  if (to.base !== 'en' && refuses(target.plain, 'en') && !refuses(source.plain, 'en'))
    return hard('hygiene', 'refusal', message);
  if (!refuses(target.plain, to.base)) return undefined;
  const cannot = patterns.get(from.base)?.cannot;
  const unprompted = cannot !== undefined && !cannot.test(source.plain) && !SORRY.test(source.plain);
  return (unprompted && SORRY.test(target.plain)) || Math.abs(deviation) > 2.5
    ? suspect('hygiene', 'refusal', message)
    : undefined;
});
