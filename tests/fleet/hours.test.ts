import { expect, it } from '@jest/globals';
import { opensAt } from '#runtime/calls/hours';

const PEAK = ['01:00-04:00', '06:00-10:00'];
const monday = (clock) => new Date(`2027-01-04T${clock}Z`);

it.each([
  ['cheap hours by default', undefined, PEAK, monday('02:30:20'), monday('04:00')],
  ['at once between two peaks', undefined, PEAK, monday('04:00'), undefined],
  ['at once at the weekend', undefined, PEAK, new Date('2027-01-02T02:30Z'), undefined],
  ['at once where the price is flat', 'cheap', undefined, monday('02:30'), undefined],
  ['at once if told to', 'any', PEAK, monday('02:30'), undefined],
  ['a night that has not begun', '22:00-06:00', undefined, monday('06:00'), monday('22:00')],
  ['at once after midnight', '22:00-06:00', undefined, monday('05:59'), undefined],
  ['the next of several spans', ['08:00-09:00', '20:00-24:00'], PEAK, monday('12:00'), monday('20:00')],
  ['the next day', '08:00-09:00', undefined, monday('09:00'), new Date('2027-01-05T08:00Z')],
])('opens: %s', (_, hours, peak, now, opening) => {
  expect(opensAt(hours, peak, +now)).toEqual(opening);
});
