import { comparePlanned } from '../../core/diff/compare.ts';
import { contextOf } from '../../core/diff/context.ts';
import { formatPath } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { isAtLeast, worstFirst } from '../../core/diff/severity.ts';
import { type Hazard, isHazard, type RuleResult } from '../../core/review/hazard.ts';
import { type Caveat, type Plan, type PlannedChange, writes } from '../../core/review/plan.ts';
import { recomputedIn } from '../../core/review/recomputed.ts';
import type { Review, ReviewedChange } from '../../core/review/review.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { NOT_KNOWN } from '../../core/secrets/obscure.ts';
import { count } from '../../core/text/words.ts';
import type { FieldTable } from '../../core/value/fields.ts';
import { canonicalJson } from '../../core/value/json.ts';
import type { Resource } from '../../core/value/resource.ts';
import { withUnknownAttributes } from '../../core/value/unknown-attributes.ts';
import type { Path } from '../../core/value/value.ts';
import type { Liveness, PlanContext, Provider } from '../../providers/provider.ts';
import { type Connection, covers } from '../scan/connections.ts';
import { type BesideStates, besideStates } from './beside-states.ts';
import { type LiveService, type ReviewContext, unread } from './context.ts';
import { checkUndone } from './outside-changes.ts';
import { failedReads, missingChecks, unknownChanges, unreadChange, unreadTypes } from './skipped.ts';
import type { OwningService } from './submission.ts';
import { type Submission, servicesIn } from './submission.ts';

const NOT_READ = unread('The CDN was not read.');

/** Reviews a plan. It reads nothing. */
export function reviewOf(plan: Submission, providers: readonly Provider[], context: ReviewContext, mask: Mask): Review {
  const beside = besideStates(plan, context.states, providers, mask);
  const services = servicesIn(plan, providers);
  const liveServiceOf = (resource: Resource | undefined): LiveService | undefined => {
    const service = resource && services.get(resource.key);
    return service && (context.liveServices.get(serviceKey(service)) ?? NOT_READ);
  };

  const own = beside.changes.map((change) => {
    const side = change.before ?? change.after;
    const provider = providers.find(({ name }) => name === change.provider);
    const table = (side && provider?.tableOf?.(side)) ?? {};
    const shown = isNoteworthy(change) ? reviewedChange(change, table, side && services.get(side.key)) : undefined;
    const service = liveServiceOf(change.before ?? change.stored);
    const unappliedFields = provider?.review.unappliedFields?.(change, service?.live.report) ?? [];
    const undone = checkUndone({ change, table, planned: shown?.differences ?? [], unappliedFields, service });
    return { change, shown, service, ...undone };
  });
  const changes = own.flatMap(({ shown }) => shown ?? []);

  const liveOf = (resource: Resource): Liveness => (liveServiceOf(resource) ?? NOT_READ).live;
  const results = providers.flatMap((provider) =>
    checkWith(provider, { ...plan, ...beside }, context.connections, liveOf),
  );
  const specific = results.filter(isHazard);
  const undone = own.flatMap(({ hazards }) => hazards).filter((hazard) => !specific.some((one) => says(one, hazard)));
  const hazards = [...specific, ...undone].sort(worstFirst);

  const caveats = [...beside.caveats, ...unseenCaveat(own)];
  const unjudged = [
    ...failedReads(services, context),
    ...changes.flatMap(unreadChange),
    ...unreadTypes(plan),
    ...beside.changes.flatMap(unknownChanges),
    ...results.flatMap((one) => (isHazard(one) ? [] : one)),
  ];
  const isIncomplete = caveats.length > 0 || unjudged.some(({ blocking, reason }) => blocking || reason === NOT_KNOWN);
  const failures = new Set([...context.liveServices.values()].map(({ failure }) => failure));
  const skipped = [
    ...unjudged,
    ...own.flatMap(({ change, service }) => (service && writes(change) ? missingChecks(service) : [])),
    ...beside.skipped,
    ...context.gaps,
    // A failed read is told once, and not again for each check that needed it.
  ].filter(({ blocking, reason }) => blocking || !failures.has(reason));
  return {
    format: plan.format,
    madeAt: plan.madeAt,
    verdict: hazards.length > 0 ? 'hazards' : isIncomplete ? 'incomplete' : 'clear',
    hazards,
    caveats,
    skipped: [...new Map(skipped.map((one) => [canonicalJson(one), one])).values()],
    changes,
    unsupported: plan.unsupported.map(({ address, type, action }) => ({ address, type, action })),
    unchangedCount: plan.changes.length - changes.length,
  };
}

/** Runs one CDN's rules over its share of the plan. */
function checkWith(
  { name, review }: Provider,
  plan: Plan & Pick<BesideStates, 'neighbours'>,
  connections: readonly Connection[],
  liveOf: PlanContext['liveOf'],
): RuleResult[] {
  const isOwn = ({ provider }: PlannedChange): boolean => provider === name;
  const [changes, extras] = [plan.changes.filter(isOwn), plan.extras.filter(isOwn)];
  const first = changes[0] ?? extras[0];
  const side = first?.before ?? first?.after;
  if (!side) return [];
  const all = [...changes, ...plan.neighbours.filter(isOwn)];
  const changing = [...plan.changes, ...plan.unsupported].flatMap(({ action, address }) =>
    action === 'none' ? [] : address,
  );
  const environment = connections.find((connection) => covers(connection, side))?.environment ?? {};
  const results = review.checkPlan({ changes, all, extras, changing, environment, liveOf });
  // What only a state has is there to judge the plan by, and is not itself under review.
  const addresses = new Set([...changes, ...extras].map(({ address }) => address));
  return results.filter((one) => !isHazard(one) || addresses.has(one.address));
}

/** A CDN's own rule about the same place says more than the general one, unless that is worse. */
function says(specific: Hazard, general: Hazard): boolean {
  const isSamePlace =
    specific.address === general.address && canonicalJson(specific.path) === canonicalJson(general.path);
  return isSamePlace && isAtLeast(specific.severity, general.severity);
}

function unseenCaveat(own: readonly { change: PlannedChange; unseen: Path[] }[]): Caveat[] {
  const [first, ...others] = own.flatMap(({ change, unseen }) =>
    unseen.map((path) => `${formatPath(path)} in ${change.address}`),
  );
  if (!first) return [];
  const more = others.length > 0 ? `, and ${count(others.length, 'other value')}` : '';
  const message = `The plan is stale: the CDN is not as the plan saw it, at ${first}${more}. Either that changed since, or the plan did not refresh it.`;
  return [{ kind: 'stale', message }];
}

function isNoteworthy({ action, movedFrom, isImport }: PlannedChange): boolean {
  return action !== 'none' || movedFrom !== undefined || isImport === true;
}

/** A planned change as a diff. */
function reviewedChange(change: PlannedChange, table: FieldTable, service?: OwningService): ReviewedChange {
  const { address, type, action, reason, movedFrom, isImport, before, after } = change;
  const key = (before ?? after)?.key ?? address;
  const fault = action === 'none' || action === 'forget' ? undefined : (before?.fault ?? after?.fault);
  const shown = fault || action === 'forget' ? {} : table;
  const { differences, notCompared, tree } = comparePlanned(shown, before?.fields, after?.fields);
  const context = before && after && contextOf(shown, before.fields, after.fields, differences);
  return {
    key,
    address,
    type,
    action,
    reason,
    movedFrom,
    isImport,
    service,
    fault,
    differences,
    notCompared: withUnknownAttributes(notCompared, change.unknownAttributes ?? []),
    tree,
    context,
    recomputed: recomputedIn(shown, change),
  };
}
