import type { Revision, StateRecord } from '../../store/states.ts';
import type { ParsedState } from './parse-state.ts';
import type { Suspicion } from './state-set.ts';

interface Suspect {
  condition: Suspicion;
  cause: string;
}

/**
 * Whether a state cannot be the successor of the one read before. Comparing against it would report a mass
 * deletion, or drift that is only the age of the copy.
 */
export function suspicionOf(
  content: ParsedState,
  before: StateRecord | undefined,
  hasOrphans: boolean,
): Suspect | undefined {
  if (!before || before.digest === content.digest) return undefined;
  const { resources, unsupported, isPartial } = content;
  if (resources.length === 0 && !hasOrphans) return undefined;
  if (resources.length + unsupported.length === 0 && !isPartial)
    return {
      condition: 'emptied',
      cause: 'The state is empty now, and its services may not have been deleted with it.',
    };
  return breakBetween(before, content);
}

export function breakBetween(before: Revision, { serial, lineage }: Revision): Suspect | undefined {
  if (lineage && before.lineage && lineage !== before.lineage)
    return {
      condition: 'replaced',
      cause: 'It is a different state under the same name: the id that Terraform gave it (`lineage`) has changed.',
    };
  if (serial !== undefined && before.serial !== undefined && serial < before.serial) {
    const cause = `The state went back from serial ${before.serial} to ${serial}, so it is a rollback or a stale copy.`;
    return { condition: 'went-back', cause };
  }
  return undefined;
}

export function isLaterRevision(one: Revision, other: Revision): boolean {
  return one.lineage !== undefined && one.lineage === other.lineage && (one.serial ?? 0) > (other.serial ?? 0);
}

/** A Pulumi stack has no serial, but says when it was written. */
export function whyOlder({ writtenAt }: ParsedState, earlier: ParsedState | undefined): string | undefined {
  if (writtenAt === undefined || earlier?.writtenAt === undefined || writtenAt >= earlier.writtenAt) return undefined;
  const [now, then] = [writtenAt, earlier.writtenAt].map((at) => new Date(at).toISOString());
  return `The state was written at ${now}, and the one that is here at ${then}, so it is a rollback or a stale copy.`;
}
