import { groupBy } from '../../core/collections.ts';
import { formatPath } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/report.ts';
import { isAtLeast, worstFirst } from '../../core/diff/severity.ts';
import { failedRead, type Hazard, isHazard, type Skipped } from '../../core/review/hazard.ts';
import { type Caveat, type PlannedChange, writes } from '../../core/review/plan.ts';
import type { Review } from '../../core/review/review.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { NOT_KNOWN } from '../../core/secrets/obscure.ts';
import { count, quotedList } from '../../core/text/words.ts';
import { canonicalJson } from '../../core/value/json.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Path } from '../../core/value/value.ts';
import type { Provider } from '../../providers/provider.ts';
import { covers } from '../scan/connections.ts';
import { besideStates } from './beside-states.ts';
import { isNoteworthy, reviewedChange } from './changes.ts';
import { blind, type Knowledge, type Sight } from './knowledge.ts';
import { undoing } from './outside-changes.ts';
import { type OwningService, type Submission, servicesIn } from './submission.ts';
import { unknownChanges, unreadChange, unreadTypes } from './unjudged.ts';

const LIVE_CHECK = 'Changes on the CDN that the plan has not seen';
const HOLDS_CHECK = 'Whether the apply undoes a held value';
const NOT_READ = blind('The CDN was not read.');

/** Judges a plan. It reads nothing. */
export function reviewOf(plan: Submission, providers: readonly Provider[], knowledge: Knowledge, mask: Mask): Review {
  const beside = besideStates(plan, knowledge.states, providers, mask);
  const services = servicesIn(plan, providers);
  const sightOf = (resource: Resource | undefined): Sight | undefined => {
    const service = resource && services.get(resource.key);
    return service && (knowledge.sights.get(serviceKey(service)) ?? NOT_READ);
  };

  const own = beside.changes.map((change) => {
    const side = change.before ?? change.after;
    const provider = providers.find(({ name }) => name === change.provider);
    const table = (side && provider?.tableOf?.(side)) ?? {};
    const shown = isNoteworthy(change) ? reviewedChange(change, table, side && services.get(side.key)) : undefined;
    const sight = sightOf(change.before ?? change.stored);
    const unappliedFields = provider?.review.unappliedFields?.(change, sight?.live.report) ?? [];
    return {
      change,
      shown,
      sight,
      ...undoing({ change, table, planned: shown?.differences ?? [], unappliedFields, sight }),
    };
  });
  const changes = own.flatMap(({ shown }) => shown ?? []);

  const results = providers.flatMap((provider) => {
    const its = beside.changes.filter((change) => change.provider === provider.name);
    const extras = plan.extras.filter((change) => change.provider === provider.name);
    const first = its[0] ?? extras[0];
    const side = first?.before ?? first?.after;
    if (!side) return [];
    const addresses = new Set([...its, ...extras].map(({ address }) => address));
    const found = provider.review.checkPlan({
      changes: its,
      extras,
      all: [...its, ...beside.neighbours.filter((change) => change.provider === provider.name)],
      changing: [...plan.changes, ...plan.unsupported]
        .filter(({ action }) => action !== 'none')
        .map(({ address }) => address),
      environment: knowledge.connections.find((connection) => covers(connection, side))?.environment ?? {},
      liveOf: (resource) => (sightOf(resource) ?? NOT_READ).live,
    });
    // What only a state has is there to judge the plan by, and is not itself under review.
    return found.filter((one) => !isHazard(one) || addresses.has(one.address));
  });
  const specific = results.filter(isHazard);
  const undone = own.flatMap(({ hazards }) => hazards).filter((hazard) => !specific.some((one) => says(one, hazard)));
  const hazards = [...specific, ...undone].sort(worstFirst);

  const caveats = [...beside.caveats, ...unseenCaveat(own)];
  const unjudged = [
    ...failedReads(services, knowledge),
    ...changes.flatMap(unreadChange),
    ...unreadTypes(plan),
    ...beside.changes.flatMap(unknownChanges),
    ...results.flatMap((one) => (isHazard(one) ? [] : one)),
  ];
  const isIncomplete = caveats.length > 0 || unjudged.some(({ blocking, reason }) => blocking || reason === NOT_KNOWN);
  const failures = new Set([...knowledge.sights.values()].map(({ failure }) => failure));
  const skipped = [
    ...unjudged,
    ...own.flatMap(({ change, sight }) => (sight && writes(change) ? blindSpots(sight) : [])),
    ...beside.skipped,
    ...knowledge.gaps,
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

/** One for each cause, since a refused token fails every service alike. */
function failedReads(services: ReadonlyMap<string, OwningService>, { sights }: Knowledge): Skipped[] {
  const failed = [...new Map([...services.values()].map((service) => [serviceKey(service), service.name]))].flatMap(
    ([key, name]) => {
      const failure = sights.get(key)?.failure;
      return failure ? [{ name, failure }] : [];
    },
  );
  return [...groupBy(failed, ({ failure }) => failure)].map(([failure, alike]) => {
    const which = alike.length > 3 ? count(alike.length, 'service') : quotedList(alike.map(({ name }) => name));
    return failedRead(`What the CDN has for ${which}`, failure);
  });
}

function blindSpots({ live, held }: Sight): Skipped[] {
  return [
    ...(live.unavailable ? [{ check: LIVE_CHECK, reason: live.unavailable }] : []),
    ...(held ? [] : [{ check: HOLDS_CHECK, reason: 'Holds are kept by a dashboard. Name one with --server.' }]),
  ];
}
