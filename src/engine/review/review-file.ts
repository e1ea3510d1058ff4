// What `driftline review` does: it reviews one plan, with nothing stored here and no way to write to a CDN.

import type { PlanReceipt } from '../../api/review.ts';
import type { ServiceView } from '../../api/views.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef } from '../../core/diff/report.ts';
import { driftIn } from '../../core/diff/unapplied.ts';
import { eventBehind } from '../../core/episode/cause.ts';
import { explain, Failure, fallBackOn } from '../../core/failure.ts';
import { withEachSide, writes } from '../../core/review/plan.ts';
import type { Review } from '../../core/review/review.ts';
import { DAY } from '../../core/time/clock.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Assessment } from '../../providers/provider.ts';
import { loadCodeOnce } from '../code/code-store.ts';
import { withHazardLocations } from '../code/meaning/hazard-locations.ts';
import { VersionReader } from '../history/version-reader.ts';
import { connectOnce, type OneOffOptions } from '../scan/check.ts';
import { scanAccount } from '../scan/read.ts';
import { faultsOf } from '../states/state-set.ts';
import { type Target, targetsOf } from '../targets/targets.ts';
import { filledIn, isMadeFrom } from './beside-states.ts';
import {
  knownStates,
  type LiveService,
  livenessOf,
  type OutsideChange,
  type ReviewContext,
  watchedServices,
} from './context.ts';
import { reviewOf } from './review.ts';
import { parentsIn, readSubmission, servicesIn } from './submission.ts';

const AUTHORS_SINCE_MS = 90 * DAY;

export interface ReviewOptions extends OneOffOptions {
  /** Asks a running dashboard about a service. Undefined if it watches no such service. */
  dashboard?(service: ServiceRef): Promise<ServiceView | undefined>;
  /** Gives that dashboard the plan, under this name. */
  handIn?(name: string): Promise<Pick<PlanReceipt, 'states' | 'gaps'>>;
  /** No CDN is asked. */
  isOffline?: boolean;
  /** A state that cannot be read is an error, and not only a skipped check. */
  needsStates?: boolean;
  /** `code` is where the plan was made. */
  isWorkingCopy?: boolean;
}

export async function reviewFile(bytes: Uint8Array, name: string, options: ReviewOptions): Promise<Review> {
  const { providers, dashboard, transport } = options;
  const { stateReader, connections, policy, mask } = connectOnce(options);
  const given = await readSubmission(bytes, name, stateReader).catch((error) => {
    throw new Failure(`${name}: ${explain(error)}`);
  });
  const stateSet = await stateReader.load();
  const [fault] = faultsOf(stateSet);
  if (fault && options.needsStates) throw new Failure(`${fault.name}: ${fault.message}`);
  const known = joined(knownStates(stateSet), await options.handIn?.(name));
  const plan = filledIn(given, known.states);
  const liveServices = dashboard ? await watchedServices(plan, providers, dashboard) : new Map<string, LiveService>();

  // Connections are chosen by a state's name, and a targeted plan may lack parts of a service.
  const state = known.states.find((one) => isMadeFrom(plan, one));
  const named = (resource: Resource): Resource => ({ ...resource, stateName: state?.name ?? name });
  const stored = [...plan.stored, ...parentsIn(plan, providers)].map(named);
  const keys = new Set(stored.map(({ key }) => key));
  const wanted = new Set([...servicesIn(plan, providers).values()].map(serviceKey));
  const targets = targetsOf(
    [...stored, ...(state?.resources ?? []).filter(({ key }) => !keys.has(key))],
    connections,
    policy,
  ).filter((target) => wanted.has(serviceKey(target)) && !isWhole(liveServices.get(serviceKey(target))));

  // Their secrets were masked with the dashboard's key, and so differ from any that is read here.
  const fromDashboard = new Set(state?.stale ? state.resources.map(({ key }) => key) : []);
  for (const { key } of given.stored) fromDashboard.delete(key);
  const written = new Set(plan.changes.filter(writes).map(({ before }) => before?.key));
  const read = async (target: Target, { report }: Assessment): Promise<void> => {
    const watched = liveServices.get(serviceKey(target));
    const { live, failure: cause } = livenessOf(report, providers, new Set(target.resources.map(({ fault }) => fault)));
    // A connection with no settings covers nothing, or names a secret that this run was not given.
    const failure = target.connection.environment && cause;
    if (!live.report && watched) {
      liveServices.set(serviceKey(target), { ...watched, failure: failure ?? watched.failure });
      return;
    }
    const outside = report.resources
      .filter(({ key }) => !fromDashboard.has(key))
      .flatMap((resource) => driftIn(resource).map((difference) => ({ resource: resource.key, difference })));
    const mayBeUndone = outside.some(({ resource }) => written.has(resource));
    liveServices.set(serviceKey(target), {
      live,
      failure,
      outside: mayBeUndone ? await withAuthors(outside, target, transport.clock.now()) : outside,
      held: watched?.held,
    });
  };
  const scans = (options.isOffline ? [] : connections).map((connection) => {
    const its = targets.filter((target) => target.connection === connection);
    return its.length > 0 && scanAccount(connection, its, 'refresh', read);
  });
  await Promise.all(scans);
  const review = reviewOf(withEachSide(plan, named), providers, { ...known, liveServices, connections }, mask);
  if (review.hazards.length === 0) return review;
  const codeName = state?.name ?? name;
  const stateCode = (await loadCodeOnce(options, stateSet, [codeName])).of(codeName);
  return withHazardLocations(review, {
    plan,
    stateCode,
    isWorkingCopy: options.isWorkingCopy ?? false,
    providers,
    mask,
  });
}

type States = Pick<ReviewContext, 'states' | 'gaps'>;

/** A state that was read here goes before the dashboard's copy of it. */
function joined(local: States, remote: States | undefined): States {
  const held = new Set(local.states.flatMap(({ resources }) => resources.map(({ key }) => key)));
  const others = remote?.states.filter(({ resources }) => !resources.some(({ key }) => held.has(key))) ?? [];
  return { states: [...local.states, ...others], gaps: [...local.gaps, ...(remote?.gaps ?? [])] };
}

function isWhole(service: LiveService | undefined): boolean {
  return service?.live.report !== undefined && service.failure === undefined;
}

/** From the CDN's own records, as a dashboard finds them. Where they leave doubt, or cannot be read, there is none. */
async function withAuthors(outside: readonly OutsideChange[], target: Target, now: number): Promise<OutsideChange[]> {
  const { account } = target.connection;
  const records = await account?.records?.(target, now - AUTHORS_SINCE_MS, 'refresh').catch(fallBackOn(undefined));
  const reader = new VersionReader(account?.versions, target, 'refresh', new AbortController().signal);
  const events = await reader.withChanges(records?.events ?? []);
  const attributed: OutsideChange[] = [];
  for (const one of outside) {
    const problem = { ...one.difference, type: 'difference' as const };
    const event = eventBehind({ resource: one.resource, problem, cameBetween: { to: now } }, events);
    attributed.push({ ...one, by: event && (await reader.causeIn(event)).by });
  }
  return attributed;
}
