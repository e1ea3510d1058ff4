// A plan or a preview, read and masked: what an apply would do.
import { z } from 'zod';
import { siteOf } from '../codegen/address.ts';
import type { Resource } from '../value/resource.ts';
import type { Path } from '../value/value.ts';

/** `forget` leaves the object alive. `other` is a combination that Driftline does not know. */
export const Action = z.enum(['none', 'create', 'update', 'replace', 'delete', 'forget', 'other']);
export type Action = z.infer<typeof Action>;

/** Why a plan is not the whole truth. One that has any never gets a plain "no hazards". */
export const Caveat = z.object({
  kind: z.enum(['errored', 'targeted', 'partial', 'refresh-only', 'stale']),
  message: z.string(),
});
export type Caveat = z.infer<typeof Caveat>;

/** What happens to one instance. `Side` is how far its values have been read. */
export interface Change<Side> {
  address: string;
  type: string;
  action: Action;
  /** Its deletion waits for the other changes, as under `create_before_destroy` and in Pulumi. Otherwise it comes first. */
  isDeletedLast?: boolean;
  /** Why it is replaced or deleted, in words. */
  reason?: string;
  movedFrom?: string;
  isImport?: boolean;
  /** What state held, where the plan's refresh found something else. With no `before`, the object was gone. */
  stored?: Side;
  /** Live when the plan was made, as far as its refresh saw. */
  before?: Side;
  /** Has unknown values. Its id is empty while that is unknown. */
  after?: Side;
  /** The addresses that each top-level attribute's expression uses. One with no key stands for every instance. */
  references: Record<string, string[]>;
  /** What state recorded that it depends on, which decides the order of deletions. Addresses have no keys. */
  dependsOn: string[];
}

export interface PlannedChange extends Change<Resource> {
  provider: string;
  kind: string;
  /** The attributes that it changes and that no table knows. */
  unknownAttributes?: Path[];
}

export interface Plan {
  madeAt?: number;
  /** What the URNs of a preview's stack start with. */
  stack?: string;
  /** Those of supported types, including what stays as it is. */
  changes: PlannedChange[];
  /** The changes to other types. Those of a CDN name it. */
  unsupported: (Pick<Change<never>, 'address' | 'type' | 'action'> & { provider?: string })[];
  /** Changes read a second way, for attributes that no scan compares but a rule goes by. Their types may be unsupported. */
  extras: PlannedChange[];
  caveats: Caveat[];
}

/** Whether the object that exists now is gone after the apply, even if another takes its place. */
export function destroys({ action }: Pick<Change<never>, 'action'>): boolean {
  return action === 'delete' || action === 'replace';
}

/** Whether the apply sends its `after` to the CDN. */
export function writes({ action }: Pick<Change<never>, 'action'>): boolean {
  return action === 'create' || action === 'update' || action === 'replace';
}

/** What there is once the apply is over. What is forgotten lives on as it was. */
export function outcomeOf<Side>({ action, before, after }: Change<Side>): Side | undefined {
  return action === 'forget' ? before : after;
}

/** Whether one of a change's `references` or `dependsOn` names the instance at `address`. */
export function refersTo(reference: string, address: string): boolean {
  if (address === reference || address.startsWith(`${reference}[`)) return true;
  return !isPulumi({ address }) && siteOf({ address, type: '' }).declaration === reference;
}

export function isPlanFormat(format: string | undefined): boolean {
  return format === 'terraform-plan' || format === 'pulumi-preview';
}

export function isPulumi({ address }: { address: string }): boolean {
  return address.startsWith('urn:pulumi:');
}

export function withEachSide<P extends Plan>(plan: P, map: (side: Resource) => Resource): P {
  const changes = plan.changes.map(({ stored, before, after, ...change }) => ({
    ...change,
    stored: stored && map(stored),
    before: before && map(before),
    after: after && map(after),
  }));
  return { ...plan, changes };
}

export function unchanged(resource: Resource, address: string): PlannedChange {
  const { type, provider, kind } = resource;
  return {
    address,
    type,
    provider,
    kind,
    action: 'none',
    before: resource,
    after: resource,
    references: {},
    dependsOn: [],
  };
}
