import { mergeAndSplit } from '../quality/gates/shift.js';

const REFUSAL = "I'm sorry, but I can't help with translating that content.";

const anyLine = (lines, random) => lines[Math.floor(random() * lines.length)];

/** Faults of one line. Each may also be made to hit the same lines every time, with `always`. */
export const LINE_FAULTS = {
  drop: (lines, line) => lines.splice(lines.indexOf(line), 1),
  empty: (lines, line) => (line.text = ''),
  refuse: (lines, line) => (line.text = REFUSAL),
  untranslated: (lines, line) => (line.text = line.source),
  chatter: (lines, line) => (line.text = `Sure! Here is the translation: ${line.text}`),
  markup: (lines, line) => (line.text += ' <script>alert(1)</script><img src=x onerror=alert(2)><9>'),
  /** Drops a line and counts on, so that all the rest shift. */
  renumber(lines, line) {
    lines.splice(lines.indexOf(line), 1);
    lines.forEach((each, i) => (each.number = i + 1));
  },
};

/** Merges two lines and splits one 3 to 8 lines later, under valid numbers. Returns the shifted lines' sources. */
export function shiftLines(lines, random) {
  const distance = 3 + Math.floor(random() * 6);
  const first = Math.floor(random() * (lines.length - distance));
  if (first < 0 || !lines[first + distance]?.text.includes(' ')) return undefined;
  const pairs = lines.map(({ source, text }) => ({ source, target: text }));
  mergeAndSplit(pairs, first, first + distance).forEach(({ target }, i) => (lines[i].text = target));
  return lines.slice(first, first + distance + 1).map(({ source }) => source);
}

export function damageLines(lines, { happens, random, always }) {
  for (const [name, damage] of Object.entries(LINE_FAULTS)) {
    const doomed = always?.fault === name ? lines.filter(({ source }) => source.includes(always.text)) : [];
    for (const line of doomed) damage(lines, line);
    if (lines.length > 0 && happens(name)) damage(lines, anyLine(lines, random));
  }
}

/** Faults of a whole reply. Each returns the reply's fields as the protocol has them. */
export const REPLY_FAULTS = {
  cut: (content, random) => ({
    content: content.slice(0, Math.floor(content.length * random())),
    finish: 'length',
  }),
  refusal: () => ({ content: null, refusal: REFUSAL }),
  filter: () => ({ content: null, finish: 'content_filter' }),
  garbage: () => ({ content: 'lorem �� ipsum {"a": [\n<<<>>> 0x00' }),
};

/** Faults of the exchange itself, which are not billed. */
export const HTTP_FAULTS = {
  429: {
    status: 429,
    body: { error: { message: 'Rate limit reached.', type: 'requests', code: 'rate_limit_exceeded' } },
  },
  500: { status: 500, body: { error: { message: 'The server had an error.', type: 'server_error' } } },
  html: { status: 200, body: '<html><body>Bad gateway</body>' },
  quota: {
    status: 429,
    body: { error: { message: 'You exceeded your current quota.', type: 'insufficient_quota' } },
  },
};

export const FAULT_NAMES = [
  ...[LINE_FAULTS, REPLY_FAULTS, HTTP_FAULTS].flatMap(Object.keys),
  'shift',
  'broken',
  'disobey',
  'mistranslate',
];
