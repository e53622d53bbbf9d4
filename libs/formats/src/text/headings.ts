const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

const DIVISION = anyOf(`
  chapter part book section volume act scene canto letter stave cap[ií]tulo cap[ií]tol parte libro livro
  tratado secci[oó]n tomo acto escena chapitre partie livre tome acte scène chant lettre capitolo capitolul
  atto kapitel teil buch abschnitt band aufzug hoofdstuk deel boek kapittel luku rozdział część księga
  kapitola fejezet bölüm chương bab liber caput capitulum pars глава часть книга том розділ частина
  κεφάλαιο μέρος الفصل الباب فصل פרק अध्याय`);
const ORDINAL = String.raw`${anyOf(`
  one two three four five six seven eight nine ten eleven twel thirt fift twent fort first second third
  last prim premi segund secund terc terz terti cuart quart quint sext sest s[eé]pt settim octa ottav noven
  non[ou] d[eé]cim uno dos tres deux trois quatr cinq huit neuv dix erste zweite dritte vierte fünfte sechste
  sieb achte neunte zehnte eerste tweede derde перв втор трет четв пят шест седьм восьм девят десят`)}\p{L}*`;
const NUMERAL = String.raw`(?:\p{Nd}+|[ivxlcdm]+)`;
const OWN_NAME = anyOf(`
  prologue epilogue preface foreword afterword introduction conclusion appendix contents pr[oó]logo ep[ií]logo
  pref[aá]cio introducci[oó]n introdução préface épilogue prefazione introduzione prolog epilog vorwort
  nachwort einleitung voorwoord praefatio prologus пролог эпилог предисловие введение`);

const NAMED = [
  new RegExp(String.raw`^${DIVISION}\s+(?:the\s+)?(?:${NUMERAL}|${ORDINAL})\s*(?:$|[.:—–-])`, 'iu'),
  new RegExp(String.raw`^(?:(?:${ORDINAL}|${NUMERAL}\.?)\s+${DIVISION}|${OWN_NAME})\s*(?:$|[.:—–])`, 'iu'),
  /^(?:第\s*[\p{N}一二三四五六七八九十百千零〇两]+\s*[章回節节卷巻部篇話幕]|제\s*\d+\s*[장부화])[^。]{0,40}$/u,
  /^#{1,6} \S/,
];
const DIVISION_FIRST = new RegExp(String.raw`^${DIVISION}\s+(?:${NUMERAL}\s|${ORDINAL}\s|\S+$)`, 'iu');
const NUMBER_ALONE = /^(?:§ ?)?(?:\d{1,3}(?:\.\d{1,3})*|[IVXLC]{1,8}|[一二三四五六七八九十]{1,3})\.?$/;
const NUMBERED_TITLE = /^(?:\d{1,3}(?:\.\d{1,3})+\.?|[IVXLC]{1,8}\.|§ ?\d+\.?) +\p{Lu}/u;
const CAPITALS = /^\p{Lu}{2}[^\p{Ll}\p{Lo}]*$/u;

export function endsSentence(line: string): boolean {
  return /[.!?…。！？؟।:：][\s"'”’»«」』)\]_]*$/.test(line.slice(-8));
}

/** Whether a line names a chapter or the like, in so many words. */
export function namesDivision(line: string): boolean {
  if (line.length > 200 || /^\p{Ll}/u.test(line)) return false;
  return NAMED.some((shape) => shape.test(line)) || (DIVISION_FIRST.test(line) && !endsSentence(line));
}

export function isTitleLike(text: string): boolean {
  return text.length <= 100 && !endsSentence(text) && !/[,;—]$|^[-"“«—*•]|\n/.test(text);
}

/** `setOff` says that the layout marks the text out: it is underlined, or has extra space above. */
export function isHeading(text: string, setOff: boolean): boolean {
  if (text.length > 300) return false;
  if (namesDivision(text.split('\n', 1)[0] ?? '') || NUMBER_ALONE.test(text)) return true;
  return isTitleLike(text) && (setOff || NUMBERED_TITLE.test(text) || CAPITALS.test(text));
}
