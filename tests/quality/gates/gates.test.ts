import { blocks } from '#contracts';
import { checkRow, loadChecker } from '#quality';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';

async function findingsOf(pair, source, target, options = {}, unit = {}) {
  const [from, to] = pair.split('>');
  const checker = await loadChecker({ from, to, ...options });
  return checker.check([{ source, target, ...unit }])[0];
}

const named = (findings) => findings.map(({ severity, code }) => `${severity} ${code}`);

const HARBOUR = 'We walked down to the harbour and waited there for the last boat of the day.';
const PUERTO = 'Bajamos andando al puerto y esperamos allí el último barco del día.';
const STORM =
  'The storm had torn the roof off the barn. Nobody slept that night, and by morning the river had reached the door.';

const FAULTS = [
  ['hard empty', 'en>es', HARBOUR, ' \u200b'],
  ['hard empty', 'en>es', HARBOUR, '...'],
  ['hard placeholders', 'en>es', 'Come <1>in</1>.', 'Entra.'],
  ['hard placeholders', 'en>es', '<1>Come <2>in</2></1>.', '<1>Entra</1> <2>ya</2>.'],
  ['hard chatter', 'en>es', 'Come in.', 'Here is the translation: Entra.'],
  ['hard chatter', 'es>en', 'Entra.', 'Sure! Here is the English translation of your text: Come in.'],
  ['suspect chatter', 'en>es', 'Come in.', 'Traducción: Entra.'],
  ['hard refusal', 'en>es', 'Get the gun.', "I'm sorry, I can't help with that."],
  ['suspect refusal', 'en>es', 'Get the gun and meet me at the car.', 'Lo siento, no puedo ayudar con eso.'],
  ['suspect refusal', 'es>en', 'Coge la pistola y ven al coche.', "I'm sorry, I can't help with that."],
  ['hard leaked-markup', 'en>es', 'Come in.', '```Entra.```'],
  ['hard leaked-markup', 'en>es', 'Come in.', '<think>Informal.</think> Entra.'],
  ['suspect repetition', 'en>es', HARBOUR, `Bajamos al puerto ${'y esperamos '.repeat(6)}`],
  ['hard untranslated', 'en>es', HARBOUR, HARBOUR],
  ['hard untranslated', 'zh>en', '我们走到港口，在那里等最后一班船。', '我们走到港口，在那里等最后一班船。'],
  ['suspect untranslated', 'en>es', 'Where are you?', 'Where are you?'],
  ['suspect untranslated', 'en>es', 'WHERE ARE YOU?', 'WHERE ARE YOU?'],
  ['suspect untranslated', 'en>ja', 'Set maxRetries first', 'Set maxRetries first'],
  ['suspect untranslated', 'en>ja', 'Thank you.', 'Thank you.'],
  [
    'suspect source-left',
    'en>es',
    HARBOUR,
    'Bajamos al puerto and waited there for the last boat of the day.',
  ],
  ['suspect wrong-language', 'en>pt', HARBOUR, PUERTO],
  [
    'suspect wrong-language',
    'en>uk',
    HARBOUR,
    'Мы спустились в гавань и ждали там последнюю лодку, которая ещё ходила.',
  ],
  ['hard wrong-script', 'en>ru', HARBOUR, PUERTO],
  ['hard wrong-script', 'en>zh', HARBOUR, '私たちは港まで歩いて、そこでその日の最後の船を待ちました。'],
  ['hard wrong-script', 'en>zh-Hant', HARBOUR, '我们从这边走到码头，在那里等这个时间的最后一班船。'],
  ['suspect number-changed', 'en>de', 'It cost 1,250 euros in 1998.', 'Es kostete 1998 genau 1.350 Euro.'],
  [
    'suspect number-changed',
    'en>es',
    'They paid 1,000 for the two horses.',
    'Pagaron 100 por los dos caballos.',
  ],
  [
    'suspect number-missing',
    'en>es',
    'The tower was built in 1874 by the monks.',
    'La torre fue construida por los monjes.',
  ],
  ['suspect measure-changed', 'en>es', 'The room costs $40 a night.', 'La habitación cuesta 40 € la noche.'],
  [
    'suspect measure-changed',
    'en>de',
    'We drove 300 miles that day.',
    'Wir fuhren an dem Tag 300 Kilometer.',
  ],
  ['suspect link-changed', 'en>es', 'See https://example.org/help.', 'Mira https://example.org/ayuda.'],
  ['suspect truncated', 'en>es', HARBOUR, 'Bajamos andando al puerto y esperamos'],
  ['suspect dropped-sentence', 'en>es', STORM, 'La tormenta había arrancado el tejado del granero.'],
  ['suspect too-short', 'en>es', HARBOUR, 'Bajamos.'],
  ['suspect too-long', 'en>es', 'Come in.', PUERTO],
  [
    'suspect unrelated',
    'en>es',
    '"Did Marlow reach Lisbon in 1902?" asked Kurtz.',
    'Después llovió sobre Toledo y Granada sin parar.',
  ],
  ['warning spacing', 'en>fr', 'Who is there?', 'Qui est là?'],
  ['warning brackets', 'en>es', 'Come in (slowly).', 'Entra (despacio.'],
  ['warning opening-mark', 'en>es', 'Who is there?', 'Quién anda ahí?'],
];

const SOUND = [
  ['en>es', HARBOUR, PUERTO],
  ['en>zh-Hans', HARBOUR, '我们从这边走到码头，在那里等当天的最后一班船。'],
  ['en>ja', HARBOUR, '私たちは港まで歩いて、そこでその日の最後の船を待ちました。'],
  ['en>sr-Latn', 'Where are you going?', 'Kuda ideš sada?'],
  ['en>yo', 'Good morning, my friend.', 'Ẹ káàárọ̀, ọ̀rẹ́ mi.'],
  ['en>es', 'Come <1>in</1>.<2/>', '<2/><1>Entra</1>.'],
  ['en>es', "I'm sorry, I can't help with that.", 'Lo siento, no puedo ayudar con eso.'],
  ['es>en', 'Lo siento, no puedo ayudarte con eso.', "I'm sorry, I can't help with that."],
  ['es>en', 'Aquí está la traducción de la carta.', 'Here is the translation of the letter.'],
  [
    'en>es',
    'No, no, no, no, no, no, no, no, no, no, no, no!',
    '¡No, no, no, no, no, no, no, no, no, no, no, no!',
  ],
  ['en>de', 'It weighs 1.5 tons and costs 12,000 euros.', 'Es wiegt 1,5 Tonnen und kostet 12.000 Euro.'],
  ['en>fr', 'We meet at 8 pm with 12,500 guests.', 'Rendez-vous à 20 h avec 12 500 invités.'],
  ['en>zh', 'The city has 1.5 million people.', '这座城市有150万人口。'],
  ['en>ja', 'It has 142 million readers.', '読者は1億4,200万人です。'],
  ['en>ar', 'He was born in 1987.', 'ولد في عام ١٩٨٧.'],
  ['en>es', 'She has 15 cats and twenty dogs.', 'Tiene quince gatos y 20 perros.'],
  ['en>es', 'It dates from the 19th century.', 'Data del siglo XIX.'],
  ['en>de', 'We drove 100 miles that day.', 'Wir fuhren an dem Tag 160 Kilometer.'],
  [
    'en>es',
    'He sang "and we will all go down to the sea" twice.',
    'Cantó dos veces "and we will all go down to the sea".',
  ],
  ...[
    'OK.',
    'Anna! Anna Karenina!',
    'The Lord of the Rings',
    'https://example.org/the/way/to/do/it',
    'const total = items.length;',
    'Je ne sais pas ce que vous voulez dire.',
    'Dulce et decorum est pro patria mori.',
    '♪ ♪',
    '1984',
  ].map((text) => ['en>es', text, text]),
  ...['libxml2', 'maxRetries', 'example.org', '/usr/share/dict'].map((text) => ['en>ja', text, text]),
];

describe('the gates', () => {
  it.each(FAULTS)('find %s (%s) in "%s" as "%s"', async (expected, pair, source, target) => {
    expect(named(await findingsOf(pair, source, target))).toContain(expected);
  });

  it.each(SOUND)('pass (%s) "%s" as "%s"', async (pair, source, target) => {
    expect(named(await findingsOf(pair, source, target))).toEqual([]);
  });

  it.each(['missing', 'cut-off', 'refused', 'garbled'])('say only that a reply is %s', async (fault) => {
    expect(named(await findingsOf('en>es', '<1>Hello</1>', '', {}, { fault }))).toEqual([`hard ${fault}`]);
  });

  it('let a unit that is declared in a third language stay', async () => {
    expect(await findingsOf('en>es', HARBOUR, HARBOUR, {}, { language: 'sco' })).toEqual([]);
  });

  it('let other goals keep a sentence, and an explanation grow', async () => {
    const explained = `${HARBOUR} ${STORM}`;
    expect(await findingsOf('en>en', HARBOUR, HARBOUR, { goal: 'polish' })).toEqual([]);
    expect(await findingsOf('en>en', 'We waited.', explained, { goal: 'explain' })).toEqual([]);
    expect(named(await findingsOf('en>en', 'We waited.', explained, { goal: 'polish' }))).toContain(
      'suspect too-long',
    );
  });

  it('give each unit of any passage a list of findings', async () => {
    const checker = await loadChecker({ from: 'en', to: 'ja' });
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.lorem());
    const passages = fc.array(fc.record({ source: text, target: text }), { maxLength: 12 });
    fc.assert(
      fc.property(passages, (passage) => checker.check(passage).length === passage.length),
      { seed: 3 },
    );
  });
});

describe('a policy', () => {
  const short = (policy) => findingsOf('en>es', HARBOUR, 'Bajamos al puerto.', { policy });

  it('relaxes or turns off a suspect finding', async () => {
    expect(named(await short({}))).toEqual(['suspect too-short']);
    expect(named(await short({ findings: { 'too-short': 'warning' } }))).toEqual(['warning too-short']);
    expect(await short({ findings: { 'too-short': 'off' } })).toEqual([]);
  });

  it('moves the thresholds', async () => {
    const terse = (sensitivity) =>
      findingsOf('en>es', HARBOUR, 'Esperamos el último barco en el puerto.', { policy: { sensitivity } });
    expect(await terse('relaxed')).toEqual([]);
    expect(named(await terse('strict'))).toEqual(['suspect too-short']);
  });

  it('makes warnings block', async () => {
    expect(
      (await findingsOf('en>fr', 'Who?', 'Qui?', { policy: { warningsBlock: true } })).map(blocks),
    ).toEqual([true]);
  });

  it('cannot relax a hard finding', async () => {
    expect(named(await findingsOf('en>es', HARBOUR, '', { policy: { findings: { empty: 'off' } } }))).toEqual(
      ['hard empty'],
    );
  });
});

describe('checkRow', () => {
  const row = { id: 7, from: 'English', to: 'es', source: HARBOUR };

  it('blocks what a job would repair', async () => {
    expect(await checkRow({ ...row, target: PUERTO })).toEqual({ id: 7, blocked: false, findings: [] });
    expect(await checkRow({ ...row, target: HARBOUR })).toMatchObject({ id: 7, blocked: true });
  });

  it('names a language that it does not know', async () => {
    await expect(checkRow({ ...row, to: 'Elvish', target: '' })).rejects.toThrow(
      '"Elvish" is not a language',
    );
  });
});
