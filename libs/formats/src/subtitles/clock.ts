/** Milliseconds from `h:m:s` or `m:s` and the digits of a decimal fraction. */
export function clockTime(clock: string, fraction = '0'): number {
  const seconds = clock.split(':').reduce((sum, field) => sum * 60 + Number(field), 0);
  return seconds * 1000 + Math.round(Number(`0.${fraction}`) * 1000);
}

export function padded(value: number, digits: number): string {
  return String(Math.floor(value)).padStart(digits, '0');
}

export function printClock(time: number, { hourDigits = 2, mark = '.', decimals = 3 } = {}): string {
  const fraction = padded(time % 1000, 3).slice(0, decimals);
  const clock = [
    padded(time / 3_600_000, hourDigits),
    padded((time / 60_000) % 60, 2),
    padded((time / 1000) % 60, 2),
  ];
  return clock.join(':') + mark + fraction;
}

/** Rounds down, so that an end never moves into the next cue. */
export function toHundredths(time: number): number {
  return Math.floor(time / 10) * 10;
}
