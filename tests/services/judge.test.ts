import { expect, it } from '@jest/globals';
import { judge } from '../../services/review/src/judge.js';

const finding = (severity, code) => ({ gate: 'meaning', code, severity, message: code });
const [HARD, SHORT, NUMBER, SHIFT] = [
  finding('hard', 'empty'),
  finding('suspect', 'short'),
  finding('suspect', 'number'),
  finding('suspect', 'misaligned'),
];

/** A unit's tries in order, each `[findings, more fields]`; the last has not been judged yet. */
function history(unit, ...tries) {
  const candidates = tries.map(([, more], round) => ({
    unit,
    id: String(round),
    round,
    origin: round ? 'repair' : 'translation',
    system: 'a',
    text: 'same words',
    ...more,
  }));
  const findings = Object.fromEntries(tries.slice(0, -1).map(([each], round) => [round, each]));
  const verdict =
    tries.length > 1 ? { unit, state: 'repair', choice: '0', findings, tries: tries.length - 1 } : undefined;
  return {
    draft: { unit, candidates, verdict },
    fresh: new Map([[String(tries.length - 1), tries.at(-1)[0]]]),
  };
}

const judged = (...units) =>
  judge(
    units.map(({ draft }) => draft),
    units.map(({ fresh }) => ({ fresh, passed: [] })),
  );
const outcome = (...tries) => judged(history(0, ...tries)).map(({ state, choice }) => [state, choice])[0];

it('approves a clean unit and sends a doubted one to repair', () => {
  expect(outcome([[finding('warning', 'spacing')]])).toEqual(['approved', '0']);
  expect(outcome([[SHORT]])).toEqual(['repair', '0']);
});

it('keeps the best candidate, not the last', () => {
  expect(outcome([[SHORT]], [[SHORT, NUMBER]])).toEqual(['unverified', '0']);
  expect(outcome([[SHORT]], [[]])).toEqual(['approved', '1']);
});

it('rejects a unit that stays broken after six repairs', () => {
  expect(outcome(...Array(6).fill([[HARD]]))[0]).toBe('repair');
  expect(outcome(...Array(7).fill([[HARD]]))[0]).toBe('rejected');
});

it("clears a doubt that another model's translation shares", () => {
  expect(outcome([[SHORT]], [[SHORT], { system: 'b' }])[0]).toBe('approved');
});

it('follows a shift that repair has confirmed to the next unit', () => {
  const approved = {
    draft: {
      ...history(1, [[]]).draft,
      verdict: { unit: 1, state: 'approved', choice: '0', findings: { 0: [] }, tries: 0 },
    },
    fresh: new Map(),
  };
  const states = (text) => judged(history(0, [[SHIFT]], [[], { text }]), approved).map(({ state }) => state);
  expect(states('quite another line')).toEqual(['approved', 'repair']);
  expect(states('same words')).toEqual(['approved']);
});
