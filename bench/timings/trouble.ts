// What the simulator does so that a job stays running, and is then withheld.
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../tests/support/until.js';

export const SPOILED_UNIT = 7;

/** A job starts its calls in a burst, and a request in the middle of it would time the burst. */
const afterBurst = () => sleep(1000);

/** Answers no call until `open`. `reached` waits for them to arrive. */
export function holdCalls({ options }) {
  let arrived = false;
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  options.onCall = () => ((arrived = true), opened);
  return { open, reached: () => until(() => arrived, 'a call to the model').then(afterBurst) };
}

/** Refuses one unit every time, until the returned function is called. */
export function spoilUnit({ options }, { lines }) {
  options.always = { fault: 'refuse', text: lines[SPOILED_UNIT] };
  return () => delete options.always;
}
