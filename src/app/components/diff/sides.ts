import type { Tone } from '../../lib/status.ts';

export interface Side {
  label: string;
  tone: Tone;
}

export interface Sides {
  before: Side;
  after: Side;
}

export const DECLARED: Side = { label: 'Declared', tone: 'accent' };

/** Not red and green: the newer side of a drift is not the good one. */
export function driftSides(before = 'State', after = 'Live'): Sides {
  return { before: { label: before, tone: 'neutral' }, after: { label: after, tone: 'warning' } };
}

/** For a change that is not drift. */
export const CALM_SIDES: Sides = {
  before: { label: 'State', tone: 'neutral' },
  after: { label: 'Live', tone: 'neutral' },
};

export function changeSides(before: string, after: string): Sides {
  return { before: { label: before, tone: 'neutral' }, after: { label: after, tone: 'accent' } };
}
