import { hard, suspect } from '#contracts';
import { eachUnit, quote } from './gate.js';

/** What a model says about its task. Models say it in English, whatever the target language. */
const ABOUT_THE_TASK = new RegExp(
  [
    String.raw`\bhere(?:['’]s| is| are) (?:\w+ ){0,4}translat\w+`,
    String.raw`\b(?:the|this|my|a|direct|literal|\w+ish) translation (?:is|of|would|for|depends|maintains|keeps)\b`,
    String.raw`\b(?:not|n['’]t|cannot|unable|to) (?:\w+ ){0,3}translat(?:e|ed|ing|ion)\b`,
    String.raw`\btranslates (?:to|as|into)\b|\btranslated (?:text|version|segment)\b`,
    String.raw`(?:^|[(\[*])(?:translation|translator['’]s note|translation note)\**:`,
    String.raw`\bas an AI\b|\bAI (?:language model|assistant)\b|\b(?:source|target) (?:text|language)\b`,
    String.raw`\bplease provide (?:the|more|a|me)\b|\blet me know if\b|\bI hope this helps\b`,
    String.raw`\bthe user (?:wants|asks|is asking)\b`,
  ].join('|'),
  'im',
);
const ASIDE =
  /(?:^|[([*]|[.!?。] )(?:Note|Explanation|Alternatively|Option \d)\**[:,]|^(?:Sure|Certainly|Of course|Okay)[!,] (?:here|I|let)\b/m;

/** A source that speaks of translating may be translated into such words. */
const SPEAKS_OF_TRANSLATING =
  /transl|tradu|[üo]bersetz|vertaa?l|övers|overs[aæe]t|tłumacz|p[řr]ek?l[aáo]|перев[оеё]|перекла|ترجم|תרג|अनुवाद|[译譯訳]|번역|çevir|käänn|fordít|μετ[αά]φρ|dịch|แปล|terjemah/i;

/** An opening such as "Aquí está la traducción:", in any language. */
const LABEL = /^[^:：\n]{1,60}[:：]/;

const messageFor = (said: string) =>
  `The reply speaks about its task (${quote(said)}); give only the translation.`;

export const chatter = eachUnit(({ source, target, deviation }, { to, goal }) => {
  const pattern = [ABOUT_THE_TASK, ASIDE].find((each) => each.test(target.plain) && !each.test(source.plain));
  if (!pattern) {
    const label = LABEL.exec(target.plain)?.[0] ?? '';
    const labelled =
      SPEAKS_OF_TRANSLATING.test(label) &&
      !SPEAKS_OF_TRANSLATING.test(source.plain) &&
      !/[:：]/.test(source.plain);
    return labelled ? suspect('hygiene', 'chatter', messageFor(label)) : undefined;
  }
  const said = target.plain.slice(target.plain.search(pattern));
  const message = messageFor(said);
  if (to.base !== 'en') {
    if (pattern === ABOUT_THE_TASK) return hard('hygiene', 'chatter', message);
    // "Note" and "Option" are words of other languages too.
    return deviation > 1.5 ? suspect('hygiene', 'chatter', message) : undefined;
  }
  // In an English translation the same words may be the author's.
  const unprompted =
    pattern === ABOUT_THE_TASK &&
    /translat/i.test(said.slice(0, 80)) &&
    !SPEAKS_OF_TRANSLATING.test(source.plain);
  if (goal === 'explain')
    return unprompted && said === target.plain ? suspect('hygiene', 'chatter', message) : undefined;
  if (unprompted && deviation > 3) return hard('hygiene', 'chatter', message);
  return unprompted || deviation > 2 ? suspect('hygiene', 'chatter', message) : undefined;
});
