import { loadChecker } from '#quality';
import { describe, expect, it } from '@jest/globals';
import { SCENE } from './scene.js';
import { mergeAndSplit } from './shift.js';

const checker = await loadChecker({ from: 'en', to: 'es' });
const flagged = (passage, wanted) =>
  checker
    .check(passage)
    .flatMap((findings, index) => (findings.some(({ code }) => code === wanted) ? [index] : []));
const withTargets = (targets) =>
  SCENE.map((pair, index) => ({ ...pair, target: targets[index] ?? pair.target }));

describe('a passage', () => {
  it('passes when it is sound', () => {
    expect(checker.check(SCENE).flat()).toEqual([]);
  });

  it.each([
    [0, 5],
    [1, 7],
    [3, 9],
    [6, 11],
  ])('is flagged from a merge at %i to a split at %i, and a unit beyond', (merge, split) => {
    const expected = [...SCENE.keys()].filter((index) => index >= merge - 1 && index <= split + 1);
    expect(flagged(mergeAndSplit(SCENE, merge, split), 'misaligned')).toEqual(expected);
  });

  it('is flagged to its end after a line is dropped', () => {
    const dropped = withTargets([...SCENE.toSpliced(5, 1).map(({ target }) => target), '']);
    expect(flagged(dropped, 'misaligned')).toEqual(expect.arrayContaining([5, 6, 7, 8, 9, 10]));
  });

  it('is flagged where two lines change places', () => {
    expect(flagged(withTargets({ 5: SCENE[6].target, 6: SCENE[5].target }), 'misaligned')).toEqual(
      expect.arrayContaining([5, 6]),
    );
  });

  it('may move words from one cue to the next', () => {
    const moved = withTargets({
      3: 'Dijo que esperaría junto al reloj',
      4: 'de la estación, pero estaba lloviendo.',
    });
    expect(checker.check(moved).flat()).toEqual([]);
  });

  it('shows which names must stay', () => {
    expect(flagged(withTargets({ 10: '¿Y si Lucía no está allí?' }), 'name-changed')).toEqual([10]);
  });

  it('sets its own norm for length', () => {
    const terse = {
      source: 'We walked down to the harbour and waited there for the last boat of the day.',
      target: 'Esperamos el barco en el puerto.',
    };
    expect(flagged([terse], 'too-short')).toEqual([0]);
    expect(flagged(Array(20).fill(terse), 'too-short')).toEqual([]);
    expect(flagged(Array(20).fill({ ...terse, target: 'Bien.' }), 'too-short')).toHaveLength(20);
  });
});
