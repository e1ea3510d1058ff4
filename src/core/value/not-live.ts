// What a state holds that is no value on the CDN. Each provider declares its own, and docs/fields.md shows them.
import { matchesAny } from './glob.ts';
import type { Path } from './value.ts';

export interface NotLive {
  /** Globs of resource types. */
  types: readonly string[];
  /** Globs of attribute names, nested ones joined by dots. What is inside one is covered too. */
  attributes: readonly string[];
  reason: string;
}

export const OF_EVERY_TYPE: readonly NotLive[] = [
  { types: ['*'], attributes: ['id'], reason: 'It says which object this is.' },
  { types: ['*'], attributes: ['timeouts'], reason: 'It limits how long an apply waits.' },
  { types: ['*'], attributes: ['__*', '*.__*'], reason: "It is Pulumi's own bookkeeping." },
];

/** Stands for the elements of a list in the path of an attribute. */
export const EACH = '*';

/** Whether the attribute at a path is declared for this type. */
export function notLiveIn(declarations: readonly NotLive[], type: string): (path: Path) => boolean {
  const globs = [...OF_EVERY_TYPE, ...declarations]
    .filter(({ types }) => matchesAny(types, type))
    .flatMap(({ attributes }) => attributes);
  return (path) => matchesAny(globs, path.filter((step) => step !== EACH).join('.'));
}
