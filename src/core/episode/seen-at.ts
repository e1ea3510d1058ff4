import { MINUTE } from '../time/clock.ts';
import type { Observation } from './episode.ts';

const LONGEST_LAG = 5 * MINUTE;

/** A scan sees a change a little after it was made. A version that none saw is shown as the records have it. */
export function seenAt(
  { kind, at, version }: { kind: string; at: number; version?: string },
  observations: readonly Observation[],
): number {
  if (kind === 'apply' || kind === 'refresh' || kind === 'contents') return at;
  const soon = observations.filter(({ from }) => from >= at && from <= at + LONGEST_LAG);
  if (!version) return soon.find((observation) => !isAwaitingScan(observation))?.from ?? at;
  const served = kind === 'deactivation' ? undefined : version;
  const start = soon.findIndex((observation) => observation.served === served);
  const end = soon.findIndex((observation, index) => index > start && observation.served !== served);
  const own = start < 0 ? [] : soon.slice(start, end < 0 ? undefined : end);
  return (own.find((observation) => !isAwaitingScan(observation)) ?? own[0])?.from ?? at;
}

/** All that is known of it is that a change had been made, which the next scan had yet to see. */
export function isAwaitingScan(observation: Observation): boolean {
  return observation.isBetweenScans === true && observation.health === 'unknown';
}
