// What a patch is asked for, and why it may decline.
import type { CodeChange, CodeLocation } from '../../core/code/code.ts';
import { locationOf } from '../parse/location.ts';
import type { Range } from '../parse/syntax.ts';

/** Changes that are made together or not at all. */
export interface Wanted {
  id: string;
  changes: readonly CodeChange[];
  /** The same places as state has them. The code must say that now, or a patch would undo someone's edit. */
  recorded?: readonly CodeChange[];
  /** State has all of the fields around these places as the code does, so the defaults behind them are in use. */
  isAsInState?: boolean;
}

export function placeOfChange({ address, path }: CodeChange): string {
  return JSON.stringify([address, path]);
}

export interface Objection {
  /** `already` is no failure: the code asks for the live value as it is. */
  cause: 'already' | 'moved-on' | 'shared' | 'computed' | 'secret' | 'referred' | 'unsupported';
  /** A sentence that quotes no value. */
  reason: string;
  location?: CodeLocation;
  /** The instances that would change against their will. */
  instances?: string[];
}

export interface Refusal extends Objection {
  id: string;
}

export function objection(cause: Objection['cause'], reason: string, at?: Range): Objection {
  return { cause, reason, location: at && locationOf(at) };
}
