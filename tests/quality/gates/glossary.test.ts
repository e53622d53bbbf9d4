import { loadChecker, rendersTerm, termFinder } from '#quality';
import { describe, expect, it } from '@jest/globals';
import { SCENE } from './scene.js';

describe('termFinder', () => {
  const find = termFinder([
    ...['Will', 'York', 'New York', 'ring', '魔法', '魔法使い', '서울', 'C++'].map((source) => ({
      source,
      target: '',
    })),
    { source: 'Robert', target: '', aliases: ['Bob'] },
  ]);

  it.each([
    ['I will bring it.', []],
    ["Will's Ring is in New\nYork.", ['Will', 'ring', 'New York']],
    ['WILL! To York, York!', ['Will', 'York']],
    ['彼は魔法使いだ', ['魔法使い']],
    ['서울에서 왔다', ['서울']],
    ['Bob writes C++, not C.', ['Robert', 'C++']],
  ])('finds in "%s" %j', (text, sources) => {
    expect(find(text).map(({ source }) => source)).toEqual(sources);
  });
});

describe('rendersTerm', () => {
  it.each([
    ['ru', 'Moscow', 'Москва', 'Он живёт в Москве.', 'Он живёт в Московии.'],
    ['ru', 'Paul', 'Павел', 'Я видел Павла.', 'Я видел Пола.'],
    ['ru', 'white whale', 'белый кит', 'о белом ките', 'о белом кашалоте'],
    ['cs', 'Prague', 'Praha', 'Bydlí v Praze.', 'Bydlí v Prague.'],
    ['pl', 'witcher', 'wiedźmin', 'z wiedźminem', 'z wiedźmą'],
    ['fi', 'Helsinki', 'Helsinki', 'Asun Helsingissä.', 'Asun Stadissa.'],
    ['de', 'sword', 'Schwert', 'mit dem Zauberschwert', 'mit der Schwester'],
    ['de', 'tree', 'Baum', 'unter den Bäumen', 'unter dem Bau'],
    ['es', 'wand', 'varita', 'dos varitas', 'dos varas'],
    ['es', 'light', 'luz', 'las luces', 'las lunas'],
    ['es', 'Maria', 'María', 'con María', 'con Mario'],
    ['es', 'the Ring', 'el Anillo', 'el poder del Anillo', 'el poder del Aro'],
    ['fr', 'horse', 'cheval', 'les chevaux', 'les cheveux'],
    ['en', 'ciudad', 'city', 'two cities', 'two citadels'],
    ['ar', 'the school', 'المدرسة', 'ذهب للمدرسة', 'ذهب للجامعة'],
    ['he', 'king', 'מלך', 'ולמלכים', 'ולנסיך'],
    ['ko', 'Seoul', '서울', '서울에서', '한양에서'],
    ['ja', 'John Smith', 'ジョン・スミス', 'ジョン スミスは', 'ジョン・スマイスは'],
  ])('in %s takes %s as %s in "%s" and not in "%s"', (language, source, target, inflected, different) => {
    expect([inflected, different].map((text) => rendersTerm(text, { source, target }, language))).toEqual([
      true,
      false,
    ]);
  });
});

describe('the glossary gate', () => {
  it('names the required rendering', async () => {
    const checker = await loadChecker({
      from: 'en',
      to: 'es',
      terms: [
        { source: 'captain', target: 'patrón' },
        { source: 'bridge', target: 'puente' },
      ],
    });
    expect(checker.check(SCENE).flat()).toEqual([
      {
        gate: 'entities',
        code: 'glossary',
        severity: 'suspect',
        message: 'The glossary renders "captain" as "patrón".',
      },
    ]);
  });

  it('overrides the names check', async () => {
    const checker = await loadChecker({
      from: 'en',
      to: 'es',
      terms: [{ source: 'Marta', target: 'Lucía' }],
    });
    expect(checker.check(SCENE.with(10, { ...SCENE[10], target: '¿Y si Lucía no está allí?' }))[10]).toEqual(
      [],
    );
  });
});
