// Values under a hold that an apply would write over. A held finding covers values that state may agree with.

import { type Difference, formatPath } from '../../core/diff/difference.ts';
import { touchedAmong } from '../../core/repair/off-limits.ts';
import type { UnplacedHazard } from '../../core/review/hazard.ts';
import { quoted } from '../../core/text/words.ts';
import { isUnknown } from '../../core/value/value.ts';
import type { HeldPlace } from './context.ts';

export const UNDONE = 'outside-change-undone';

/** Finds the hold on a place of this resource that a difference is at, inside or around. */
export function holdsOn(
  resource: string,
  held: readonly HeldPlace[] = [],
): (one: Pick<Difference, 'path' | 'state' | 'live'>) => HeldPlace | undefined {
  const touched = touchedAmong(held.filter((place) => place.resource === resource));
  return ({ path, state, live }) => touched({ resource, path, from: state, to: live });
}

/** The same hazard, where a hold stands against it. */
export function underHold(
  hazard: Omit<UnplacedHazard, 'severity' | 'advice'>,
  { owner, reason }: HeldPlace,
): UnplacedHazard {
  return {
    ...hazard,
    severity: 'critical',
    message: `${hazard.message} ${owner} holds it: ${quoted(reason)}.`,
    advice: `Ask ${owner} first. Then make the code agree with the CDN, or release the hold.`,
  };
}

export function overwritten({ path, live }: Difference, hold: HeldPlace): UnplacedHazard {
  const place = formatPath(path);
  const title = `The held value at ${place} ${isUnknown(live) ? 'may be' : 'is'} overwritten`;
  const message = `The apply writes to ${place}, which is part of a problem that is on hold.`;
  return underHold({ rule: UNDONE, path, title, message }, hold);
}
