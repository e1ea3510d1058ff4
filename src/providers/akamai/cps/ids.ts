import { oncePerObject, unique } from '../../../core/collections.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';

const PREFIX = 'enrollment-';

/** An enrollment's id is a bare number, as those of other things are. */
export function unitOf(number: string): string {
  return number && `${PREFIX}${number}`;
}

export function numberOf({ id }: Pick<Resource, 'id'>): string {
  return id.slice(PREFIX.length);
}

export function isEnrollment({ kind }: Pick<Resource, 'kind'>): boolean {
  return kind === 'dv-enrollment' || kind === 'third-party-enrollment';
}

export function namesOf({ fields }: Pick<Resource, 'fields'>): string[] {
  return unique([textAt(fields, 'common_name') || [], keysAt(fields, 'sans')].flat());
}

export function contractsOf(resources: readonly Resource[]): string[] {
  return unique(resources.flatMap(({ fields }) => textAt(fields, 'contract_id') || []));
}

/** What the states have of an account's enrollments. */
export const inState = oncePerObject((fleet: readonly ManagedService[]) => {
  const enrollments = fleet.flatMap(({ resources }) => resources.filter(isEnrollment));
  return {
    byId: new Map(enrollments.map((one) => [one.id, one])),
    names: new Set(enrollments.flatMap(namesOf)),
    contracts: contractsOf(enrollments),
    knownFindings: new Map(fleet.map(({ id, knownFindings }) => [id, knownFindings])),
  };
});
