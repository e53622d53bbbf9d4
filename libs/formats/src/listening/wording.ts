import { baseLanguage, oneLine } from '#contracts';
import type { Apparatus } from './script.js';

const anyOf = (names: string) => new RegExp(`^(?:${names.replace(/\s*\n\s*/g, '|')})[.:]?$`, 'iu');

const HEADINGS: [RegExp, Apparatus][] = [
  [
    anyOf(`(?:table of |brief )?contents|(?:list of )?illustrations|list of (?:figures|tables|plates)|index
      [ií]ndice|(?:tabla de )?contenidos?|sum[aá]rio|sommario|sommaire|table des matières|inhalt(?:sverzeichnis)?
      inhoud(?:sopgave)?|spis treści|содержание|оглавление|зміст|目次|目录|目錄|목차|المحتويات|الفهرس|תוכן העניינים`),
    'contents',
  ],
  [
    anyOf(`(?:foot|end) ?notes|notes|notas|notae|anmerkungen|fußnoten|noten|przypisy|примечания|примітки
      注释|註釋|注釈|脚注|주석|الهوامش|הערות`),
    'note',
  ],
  [
    anyOf(`references|bibliography|works cited|literature cited|referencias|referências|références
      bibliograf[ií]a|bibliographie|literatur(?:verzeichnis)?|(?:список )?литератур[аы]|参考文献|참고 ?문헌|المراجع`),
    'reference',
  ],
  [
    anyOf(`acknowledge?ments?|(?:photo |picture |image )?credits|colophon|transcriber['’]?s notes?
      agradecimi?entos|créditos|remerciements|ringraziamenti|danksagung|bildnachweis|благодарности|致谢|謝辞|奥付`),
    'credit',
  ],
];

/** A long paragraph that opens like one of these is prose about it. */
const LONGEST_NOTICE = 700;
const NOTICES: [RegExp, Apparatus][] = [
  [/^(?:\[?(?:page|pg\.?|p\.) ?\d+(?: of \d+)?\]?|[-–—] ?\d+ ?[-–—])$/i, 'page furniture'],
  [
    /^\W?(?:this page (?:is |has been )?(?:intentionally )?left (?:intentionally )?blank|blank page)\W{0,2}$/i,
    'page furniture',
  ],
  [
    /^(?:Digiti[sz]ed by|Downloaded from|Scanned (?:by|with)|Licensed to) (?:\p{Lu}|http|www\.).{0,120}(?<!\p{Ll}[.!?])$/u,
    'watermark',
  ],
  [/^[\w-]+\.(?:com|org|net)$/i, 'watermark'],
  [/^\W?(?:©|copyright,? (?:©|\(c\)|\d{4})|ISBN[ :-])|(?:^|[.[(] ?)all rights reserved/i, 'licence'],
  [
    /^(?:this (?:e-?book|work|article)|licensed under) .*(?:creative commons|use of anyone anywhere)/i,
    'licence',
  ],
  [/^\[(?:illustration|image|figure)(?: (?:unavailable|not available))?\.?\]$/i, 'bare caption'],
  [/^(?:fig(?:ure|\.)|plate|table) ?(?:[\d.]+|[IVXLC]+)\.?$/i, 'bare caption'],
  [/^\W?(?:(?:photo(?:graph)?|image|picture)(?: credits?)?:|correspondence:)/i, 'credit'],
  [/^Printed (?:by|in) (?:the )?\p{Lu}.{0,120}$/u, 'credit'],
  [/^\W?(?:e-?text )?transcriber['’]?s notes?\b|\bthis e-?text\b/i, 'credit'],
];
const NOTE = /^\[(?:footnote\b|\d{1,4}\] )/i;

const APPENDIX: Record<string, string> = {
  ar: 'ملحق',
  ca: 'Apèndix',
  cs: 'Dodatek',
  da: 'Appendiks',
  de: 'Anhang',
  el: 'Παράρτημα',
  en: 'Appendix',
  es: 'Apéndice',
  fr: 'Annexe',
  he: 'נספח',
  hi: 'परिशिष्ट',
  it: 'Appendice',
  ja: '付録',
  ko: '부록',
  la: 'Appendix',
  nl: 'Bijlage',
  pl: 'Dodatek',
  pt: 'Apêndice',
  ru: 'Приложение',
  sv: 'Bilaga',
  tr: 'Ek',
  uk: 'Додаток',
  zh: '附录',
};

export function appendixIn(language: string): string | undefined {
  return APPENDIX[baseLanguage(language)];
}

/** What follows a heading with these words. */
export function headedBy(text: string): Apparatus | undefined {
  return text.length > 60 ? undefined : HEADINGS.find(([names]) => names.test(oneLine(text)))?.[1];
}

/** What a unit's own words show it to be. */
export function wordedAs(text: string): Apparatus | undefined {
  if (NOTE.test(text)) return 'note';
  const line = text.length > LONGEST_NOTICE ? '' : oneLine(text);
  return NOTICES.find(([pattern]) => pattern.test(line))?.[1];
}
