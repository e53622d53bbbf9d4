import { gapsBetween, type Box, type Gap } from './geometry.js';
import type { Phrase } from './page.js';

/** These bound the work on a page that is all gaps. */
const MAX_CHANNELS = 12;
const MAX_OVERLAPPING = 3;

/** White space that runs down through the bands from `from` up to `to`. */
export interface Channel extends Gap {
  from: number;
  to: number;
}

/** Of channels that overlap, the oldest few go on. */
function thinned(channels: readonly Channel[]): Channel[] {
  const kept: Channel[] = [];
  for (const channel of channels.toSorted((a, b) => a.from - b.from)) {
    const rivals = kept.filter((other) => other.left < channel.right && channel.left < other.right);
    const repeats = rivals.some((other) => other.left === channel.left && other.right === channel.right);
    if (!repeats && rivals.length < MAX_OVERLAPPING) kept.push(channel);
  }
  return kept;
}

/** The channels with something on both sides, those that pass the most boxes first. */
export function channelsOf(bands: readonly Box[][], bounds: Box, narrowest: number): Channel[] {
  const walls = [
    { left: -Infinity, right: bounds.left },
    { left: bounds.right, right: Infinity },
  ];
  const isInner = ({ left, right }: Gap) => left > bounds.left && right < bounds.right;
  const closed: Channel[] = [];
  let open: Channel[] = [];
  bands.forEach((band, index) => {
    const lasting = new Set<Channel>();
    const next = gapsBetween([...band, ...walls], narrowest).flatMap((gap) => {
      const narrowed = [...open, { ...gap, from: index, to: index }].flatMap((channel) => {
        const [left, right] = [Math.max(gap.left, channel.left), Math.min(gap.right, channel.right)];
        if (right - left < narrowest) return [];
        if (isInner({ left, right })) lasting.add(channel);
        return [{ left, right, from: channel.from, to: index + 1 }];
      });
      return thinned(narrowed);
    });
    for (const channel of open) if (!lasting.has(channel)) closed.push(channel);
    open = next;
  });
  const boxesBefore = [0];
  for (const band of bands) boxesBefore.push((boxesBefore.at(-1) ?? 0) + band.length);
  const reach = ({ from, to }: Channel) => (boxesBefore[to] ?? 0) - (boxesBefore[from] ?? 0);
  return [...closed, ...open]
    .filter((channel) => isInner(channel) && reach(channel) > 2)
    .sort((a, b) => reach(b) - reach(a))
    .slice(0, MAX_CHANNELS);
}

/** For each group, whether all that lies before it was drawn before it and all the rest. */
export function drawnInTurn(groups: readonly (readonly Phrase[])[]): boolean[] {
  const earliest: number[] = [];
  for (let index = groups.length - 1; index >= 0; index--) {
    const group = groups[index] ?? [];
    earliest[index] = group.reduce(
      (least, { order }) => Math.min(least, order),
      earliest[index + 1] ?? Infinity,
    );
  }
  let latest = -1;
  return groups.map((group, index) => {
    const inTurn = latest < (earliest[index] ?? 0);
    for (const { order } of group) latest = Math.max(latest, order);
    return inTurn;
  });
}
