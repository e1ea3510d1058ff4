// A hazard is in the code that was planned, which may not be the code that Driftline was given.
import { askedAt, departures } from '../../../core/code/asked.ts';
import { oncePerObject } from '../../../core/collections.ts';
import { comparePlanned } from '../../../core/diff/compare.ts';
import type { Hazard } from '../../../core/review/hazard.ts';
import { type Plan, type PlannedChange, writes } from '../../../core/review/plan.ts';
import type { Review } from '../../../core/review/review.ts';
import { isUnknown, type Path } from '../../../core/value/value.ts';
import type { Deps } from '../../runtime/deps.ts';
import type { StateCode } from '../code-store.ts';
import { fieldsInCode } from './code-fields.ts';
import { linked } from './locations.ts';

interface Planned extends Deps<'providers' | 'mask'> {
  plan: Plan;
  stateCode: StateCode | undefined;
  /** The plan was made here. Any other code must show that it is the plan's, by asking for every change in it. */
  isWorkingCopy: boolean;
}

interface Agreement {
  /** The code asks for another value there than the plan does. */
  contradicts(path: Path): boolean;
  /** Where the plan changes a value, or makes one. */
  planned: Path[];
  isKnown(path: Path): boolean;
}

export function withHazardLocations(review: Review, planned: Planned): Review {
  const { plan, stateCode, isWorkingCopy, providers, mask } = planned;
  const { code, repository, fault } = stateCode ?? {};
  if (!code || !repository || fault || review.hazards.length === 0) return review;
  const byAddress = new Map(plan.changes.map((change) => [change.address, change]));
  const providerOf = (change: PlannedChange): Planned['providers'][number] | undefined =>
    providers.find(({ name }) => name === change.provider);
  const resourceAt = (address: string): PlannedChange['after'] => {
    const after = byAddress.get(address)?.after;
    return after?.id ? after : undefined;
  };

  const agreementOn = oncePerObject((change: PlannedChange): Agreement | undefined => {
    const { before, after } = change;
    const provider = providerOf(change);
    const fields = after && provider && fieldsInCode(after, { code, provider, mask, resourceAt });
    if (!fields) return undefined;
    const table = provider.tableOf(after) ?? {};
    const departed = departures(table, after.fields, fields, mask);
    const contradicts = (path: Path): boolean =>
      departed.overlapping(path).some(({ state, live }) => !isUnknown(state) && !isUnknown(live));
    const { differences } = comparePlanned(table, before?.fields, after.fields);
    const planned = differences.flatMap(({ path, live }) => (isUnknown(live) ? [] : [path]));
    return { contradicts, planned, isKnown: (path) => typeof askedAt(table, fields, path) !== 'string' };
  });
  const isAskedFor = (change: PlannedChange): boolean => {
    if (!writes(change)) return change.action !== 'delete' || !code.walk(change.address, []);
    const agreement = agreementOn(change);
    return agreement !== undefined && !agreement.contradicts([]) && agreement.planned.every(agreement.isKnown);
  };
  if (!isWorkingCopy && !plan.changes.every(isAskedFor)) return review;

  const locationOf = ({ address, path }: Hazard): Hazard['location'] => {
    const change = byAddress.get(address);
    // What a plan destroys is not in its code.
    if (change && !change.after) return undefined;
    const agreement = change && agreementOn(change);
    if (agreement && (path.length > 0 ? [path] : agreement.planned).some(agreement.contradicts)) return undefined;
    const place = change?.after && providerOf(change)?.codePath(change.after, path);
    const location = code.locate(address, place ?? []);
    return location && linked(location, code, repository);
  };
  return { ...review, hazards: review.hazards.map((hazard) => ({ ...hazard, location: locationOf(hazard) })) };
}
