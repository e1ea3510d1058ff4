import type { Plan } from '../../core/review/plan.ts';
import type { ReviewedChange } from '../../core/review/review.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';
import type { StateReader } from '../states/state-reader.ts';
import { claimedServices } from '../targets/claims.ts';

/** A plan as it was handed in, read and masked. */
export interface Submission extends Plan {
  format: string;
  /** The state that it was made from, as far as it shows that. */
  stored: readonly Resource[];
}

/** Throws a `Failure` for anything but a plan or a preview. */
export async function readSubmission(bytes: Uint8Array, name: string, stateReader: StateReader): Promise<Submission> {
  const { plan, format, resources } = await stateReader.parse(bytes, name, { asPlan: true });
  if (!plan) throw new Error('The parser was asked for a plan, and gave none');
  return { ...plan, format, stored: resources };
}

export type OwningService = NonNullable<ReviewedChange['service']>;

/** The services that exist already, by the key of each of their resources. */
export function servicesIn(plan: Plan, providers: readonly Provider[]): Map<string, OwningService> {
  const listed = plan.changes.flatMap(({ before, stored }) => before ?? stored ?? []).filter(({ id }) => id);
  const existing = [...listed, ...parentsIn(plan, providers)];
  return new Map(
    providers.flatMap((provider) =>
      claimedServices(provider, existing).flatMap(({ service, claims }) =>
        claims.flat().map(({ key }) => [key, { provider: provider.name, ...service }] as const),
      ),
    ),
  );
}

/** What the plan makes something under, and does not itself have. */
export function parentsIn(plan: Plan, providers: readonly Provider[]): Resource[] {
  const listed = new Set(plan.changes.flatMap(({ before, after }) => [before?.key, after?.key]));
  const parents = plan.changes.flatMap(({ provider, action, after }) => {
    const rules = providers.find(({ name }) => name === provider)?.review;
    return (action === 'create' && after && rules?.parentOf?.(after)) || [];
  });
  return [...new Map(parents.map((parent) => [parent.key, parent])).values()].filter(({ key }) => !listed.has(key));
}
