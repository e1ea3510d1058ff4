import { Failure } from '../../core/failure.ts';
import { matchesAny } from '../../core/value/glob.ts';
import type { StateHandle } from '../source.ts';

/** Such as `hcp://acme`. The host is named only when it is not the public service. */
export function sourceName(scheme: string, url: string, publicUrl: string, ...path: string[]): string {
  const host = URL.canParse(url) ? new URL(url).host : '';
  const parts = host === new URL(publicUrl).host ? path : [host, ...path];
  return `${scheme}://${parts.filter(Boolean).join('/')}`;
}

/** Stands in for a state that cannot be looked at, so that it is reported and the others are still read. */
export function unreadable(name: string, message: string): StateHandle {
  return {
    name,
    version: 'unreadable',
    lock: { status: 'unknown', reason: message },
    read: () => Promise.reject(new Failure(message)),
  };
}

interface Choice<Item> {
  source: string;
  globs: readonly string[] | undefined;
  namesOf(item: Item): string[];
  /** What the backend calls an item. */
  noun: string;
}

/**
 * The items that the globs ask for. Backends leave out of a list what a token may not see,
 * so an empty choice is a failure, and so is each name that was spelled out and is not there.
 */
export function choose<Item>(
  items: readonly Item[],
  { source, globs = ['*'], namesOf, noun }: Choice<Item>,
): { chosen: Item[]; missing: StateHandle[] } {
  const nextStep = `Check the source's settings, and that the token may read the ${noun}.`;
  const chosen = items.filter((item) => matchesAny(globs, ...namesOf(item)));
  if (chosen.length === 0) throw new Failure(`No ${noun} that the token can see matches this source. ${nextStep}`);
  const found = new Set(chosen.flatMap(namesOf));
  const missing = globs
    .filter((glob) => !glob.includes('*') && !found.has(glob))
    .map((name) => unreadable(`${source}/${name}`, `The token sees no ${noun} of this name. ${nextStep}`));
  return { chosen, missing };
}
