import { EditMap } from 'micromark-util-edit-map';

// eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its own `this` below.
const { consume } = EditMap.prototype;

/**
 * micromark copies every event so far at the end of each list, quote, note and underlined heading, so its time grows
 * with the square of a file's length. Given only the events from its first change on, it makes the same list.
 */
EditMap.prototype.consume = function (this: EditMap, events) {
  const first = this.map.reduce((least, [at]) => Math.min(least, at), events.length);
  for (const change of this.map) change[0] -= first;
  const tail = events.splice(first);
  consume.call(this, tail);
  for (const event of tail) events.push(event);
};
