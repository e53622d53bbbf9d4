const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SCALES = ['', 'thousand', 'million', 'billion', 'trillion'];
const IRREGULAR_ORDINALS = new Map(
  Object.entries({
    one: 'first',
    two: 'second',
    three: 'third',
    five: 'fifth',
    eight: 'eighth',
    nine: 'ninth',
    twelve: 'twelfth',
  }),
);
const CURRENCIES: Record<string, string> = { $: 'dollars', '€': 'euros', '£': 'pounds' };
/** Ways of writing that sound the same, or that engines tidy into each other. */
const SAME_WORDS = new Map(
  Object.entries({
    ok: 'okay',
    mr: 'mister',
    dr: 'doctor',
    gonna: 'going to',
    wanna: 'want to',
    alright: 'all right',
    cannot: 'can not',
    dollar: 'dollars',
    euro: 'euros',
  }),
);

const SCALE = /^(?:hundred|thousand|[mb]illion|trillion)\b/i;
const SMALL_NUMBER = new RegExp(`^(?:${[...UNITS, ...TENS].join('|')})\\b`, 'i');
const NUMBER = /([$€£]?)(\d+(?:,\d{3})*|(?<=\$)(?=\.\d))(?:\.(\d+))?(st\b|nd\b|rd\b|th\b)?( [a-z]+)?/gi;

function digitByDigit(digits: string): string {
  return [...digits].map((digit) => UNITS[Number(digit)]).join(' ');
}

function underThousand(n: number): string {
  if (n >= 100) return `${UNITS[Math.floor(n / 100)]} hundred ${underThousand(n % 100)}`;
  if (n >= 20) return `${TENS[Math.floor(n / 10) - 2]} ${underThousand(n % 10)}`;
  return n > 0 ? `${UNITS[n]}` : '';
}

function cardinal(digits: string): string {
  if (/^0/.test(digits) || digits.length > 3 * SCALES.length) return digitByDigit(digits);
  return SCALES.map((scale, power) => {
    const group = Math.floor(Number(digits) / 1000 ** power) % 1000;
    return group > 0 ? `${underThousand(group)} ${scale} ` : '';
  })
    .reverse()
    .join('')
    .trim();
}

function ordinal(words: string): string {
  return words.replace(/[a-z]+$/, (last) => IRREGULAR_ORDINALS.get(last) ?? `${last.replace(/y$/, 'ie')}th`);
}

function sayNumber(_: string, sign: string, whole: string, fraction = '', suffix = '', scale = ''): string {
  if (sign === '$' && fraction.length === 2 && !scale) {
    const dollars = /[1-9]/.test(whole) ? `${cardinal(whole.replaceAll(',', ''))} dollars` : '';
    const cents = fraction !== '00' || !dollars ? `${cardinal(String(Number(fraction)))} cents` : '';
    return ` ${[dollars, cents].filter(Boolean).join(' and ')} `;
  }
  const isYear = !sign && !fraction && /^(?:19|20)[1-9]\d$/.test(whole);
  const parts = isYear ? [whole.slice(0, 2), whole.slice(2)] : [whole.replaceAll(',', '')];
  const said = parts.map(cardinal).join(' ');
  const decimals = fraction && `point ${digitByDigit(fraction)}`;
  return ` ${suffix ? ordinal(said) : said} ${decimals} ${scale} ${CURRENCIES[sign] ?? ''} `;
}

/** The text as it is said: "$3.5 million" is "three point five million dollars". */
export function sayInEnglish(text: string, next: string): string {
  if (/^a$/i.test(text) && SCALE.test(next)) return 'one';
  const said = SAME_WORDS.get(text.toLowerCase()) ?? text.replace(/(?<=^[a-z]+) and$/i, '');
  return said.replace(NUMBER, sayNumber).replaceAll('%', ' percent ').replaceAll('&', ' and ');
}

/** Whether a word is said as one with the word before it: "$3 million", or "hundred and" before "five". */
export function continuesNumber(before: string, text: string, next: string): boolean {
  if (text === 'and') return /^(?:hundred|thousand)$/i.test(before) && SMALL_NUMBER.test(next);
  return /^[$€£][\d.,]*\d$/.test(before) && SCALE.test(text);
}

export function isEnglishFiller(text: string): boolean {
  return /^(?:u[hm]+|er|ah|h?m{2,}|hm)$/i.test(text);
}
