import { z } from 'zod';
import { isUnknown, isWhollySecret, membersOf, Path, toPlain, UNKNOWN_KEY, Value } from '../value/value.ts';
import { Severity } from './severity.ts';

/** One field, or one keyed element, where live is not state. */
export const Difference = z.object({
  path: Path,
  /** `added`: only live has it. `removed`: only state has it. `moved`: each side says where it is, in words. */
  kind: z.enum(['changed', 'added', 'removed', 'moved']),
  state: Value.optional(),
  live: Value.optional(),
  /** What the code asks for, where a plan or Pulumi's inputs say. With no value, it asks for the thing not to exist. */
  declared: z.object({ value: Value.optional() }).optional(),
  /** A plan would change it, and nobody changed it by hand: `state` is what the code asks for. */
  isPending: z.boolean().optional(),
  severity: Severity,
});
export type Difference = z.infer<typeof Difference>;

/** The path of a pending change that is not about one field. */
export const WHOLE_RESOURCE = 'resource';

export const NotCompared = z.object({
  path: Path,
  reason: z.string(),
  /** For a check that could not be made: the rules that it raises. Every field was still compared. */
  rules: z.array(z.string()).optional(),
});
export type NotCompared = z.infer<typeof NotCompared>;

export function skippedFields({ notCompared }: { notCompared: readonly NotCompared[] }): NotCompared[] {
  return notCompared.filter(({ rules }) => !rules);
}

export function checksNotMade({ notCompared }: { notCompared: readonly NotCompared[] }): NotCompared[] {
  return notCompared.filter(({ rules }) => rules);
}

export function uncheckedRules({ notCompared }: { notCompared: readonly NotCompared[] }): Set<string> {
  return new Set(notCompared.flatMap(({ rules = [] }) => rules));
}

export function isSecretDifference({ state, live }: Difference): boolean {
  return isWhollySecret(state) || isWhollySecret(live);
}

/** A set with a secret in it differs as a whole. These are the paths of the members in which it does. */
export function memberPaths({ path, state, live }: Pick<Difference, 'path' | 'state' | 'live'>): Path[] {
  const [before, after] = [new Set(membersOf(state)), new Set(membersOf(live))];
  return [...before, ...after].filter((one) => before.has(one) !== after.has(one)).map((one) => [...path, one]);
}

/** With its sides swapped. */
export function reversed(difference: Difference): Difference {
  const { kind, state, live } = difference;
  const opposite = kind === 'added' ? 'removed' : kind === 'removed' ? 'added' : kind;
  return { ...difference, kind: opposite, state: live, live: state };
}

export function formatPath(path: Path): string {
  return path.join(' › ');
}

const LONGEST_INLINE_VALUE = 60;

/** One line, such as `backend › east › weight: 99 → 9`. */
export function describeDifference(difference: Difference): string {
  const path = formatPath(difference.path) + (difference.isPending ? ' (not applied, code against live)' : '');
  if (difference.kind === 'moved') return `${path}: moved from ${difference.state} to ${difference.live}`;
  if (difference.kind !== 'changed') return `${path}: ${difference.kind}`;
  if (isSecretDifference(difference) && !isUnknown(difference.live)) return `${path}: secret changed`;
  const sides = [difference.state, difference.live].map((value) =>
    isUnknown(value) || isWhollySecret(value) ? String(toPlain(value)) : JSON.stringify(value && toPlain(value)),
  );
  const hasLines = [difference.state, difference.live].some(
    (value) => typeof value === 'string' && value.includes('\n'),
  );
  if (!hasLines && sides.every((side) => side.length <= LONGEST_INLINE_VALUE)) return `${path}: ${sides.join(' → ')}`;
  return `${path}: ${isUnknown(difference.live) ? UNKNOWN_KEY : 'changed'}`;
}
