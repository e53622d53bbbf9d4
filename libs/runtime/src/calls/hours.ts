import type { ProviderLimits } from './limits.js';

const MINUTE = 60_000;

function within(spans: readonly string[], time: number): boolean {
  const clock = new Date(time).toISOString().slice(11, 16);
  return spans.some((span) => {
    const [from, to] = span.split('-') as [string, string];
    return from <= to ? clock >= from && clock < to : clock >= from || clock < to;
  });
}

export function isPeak(peakHours: readonly string[] | undefined, time: number): boolean {
  return new Date(time).getUTCDay() % 6 !== 0 && within(peakHours ?? [], time);
}

/** When a provider may next be called, or undefined if it may now. One that prices by the hour keeps to its cheap ones. */
export function opensAt(
  hours: ProviderLimits['hours'] = 'cheap',
  peakHours: readonly string[] | undefined,
  now: number,
): Date | undefined {
  if (hours === 'any' || (hours === 'cheap' && !peakHours)) return undefined;
  const isOpen = (time: number) =>
    hours === 'cheap' ? !isPeak(peakHours, time) : within([hours].flat(), time);
  if (isOpen(now)) return undefined;
  let time = now - (now % MINUTE);
  while (!isOpen(time) && time < now + 24 * 60 * MINUTE) time += MINUTE;
  return new Date(time);
}
