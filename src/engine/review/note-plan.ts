// A plan speaks for the code. What it asks for is noted on the open episodes, and a scan ends those that state agrees with.

import type { Identity } from '../../core/access.ts';
import { hasRoleOn } from '../../core/access.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import type { Episode } from '../../core/episode/episode.ts';
import type { Caveat } from '../../core/review/plan.ts';
import { isAsPlanned, withPlan } from '../../core/review/planned.ts';
import type { Review } from '../../core/review/review.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { count, quoted } from '../../core/text/words.ts';
import type { Clock } from '../../core/time/clock.ts';
import { matchesAny } from '../../core/value/glob.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import { isNamedOwner, type Policy, withSecretPaths } from '../access/policy.ts';
import { isPlan } from '../states/resources.ts';
import { believedStates, isPushed, type StateSet } from '../states/state-set.ts';
import { isMadeFrom } from './beside-states.ts';
import { knownStates } from './context.ts';
import type { Submission } from './submission.ts';

const NOT_THE_CODE: readonly Caveat['kind'][] = ['stale', 'refresh-only', 'errored'];

export interface ReviewedPlan {
  name: string;
  plan: Submission;
  sender: Identity;
  review: Review;
  /** Those that the plan has and the scans know. */
  services: readonly StoredService[];
  stateSet: StateSet;
}

/** `isEnding` where it agrees with absorbed episodes, which the next scan ends. The warnings are for its sender. */
export async function notePlan(
  given: ReviewedPlan,
  store: Store,
  { policy, mask, clock }: { policy: Policy; mask: Mask; clock: Clock },
): Promise<{ isEnding: boolean; warnings: string[] }> {
  const { name, plan, sender, review, services, stateSet } = given;
  if (review.caveats.some(({ kind }) => NOT_THE_CODE.includes(kind))) return { isEnding: false, warnings: [] };
  const current = resourcesBehind(plan, stateSet);
  const planned = new Map(plan.stored.map((resource) => [resource.key, resource]));
  const isDue = (episode: Episode): boolean =>
    episode.absorbedAt !== undefined && isAsPlanned(episode, current.get(episode.resource)?.fields);

  let isEnding = false;
  let refused = 0;
  for (const { report, secretPaths } of services) {
    const key = serviceKey(report);
    const noted = (await store.episodes.open(key)).flatMap((episode) => {
      const resource = current.has(episode.resource) && planned.get(episode.resource);
      if (!resource || episode.problem.type !== 'difference' || isOlder(plan, episode)) return [];
      return withPlan(episode, name, withSecretPaths(resource, secretPaths.get(resource.key) ?? [], mask));
    });
    const due = noted.filter(isDue).length;
    if (!maySpeakFor(sender, report, stateSet, policy)) {
      refused += due;
      continue;
    }
    await store.episodes.save(key, noted);
    if (due === 0) continue;
    isEnding = true;
    const summary = `The plan ${quoted(name)} agrees with ${count(due, 'difference')} that a refresh had hidden`;
    await store.audit.append({ at: clock.now(), actor: sender.name, action: 'plan.agreed', service: key, summary });
  }
  const warning = `The plan agrees with ${count(refused, 'difference')} that a refresh has hidden, and ends nothing there: ${sender.name} has no right to change the service. That takes an operator, or a push token for states with the service's labels.`;
  return { isEnding, warnings: refused > 0 ? [warning] : [] };
}

/** By key: those of the state that it was made from, or of a plan that stands for a state. */
function resourcesBehind(plan: Submission, stateSet: StateSet): Map<string, Resource> {
  const own = knownStates(stateSet).states.filter((state) => isMadeFrom(plan, state));
  const plans = new Set(believedStates(stateSet).flatMap(({ name, content }) => (isPlan(content) ? name : [])));
  const ofPlans = stateSet.ownership?.groups.flat().filter(({ stateName }) => plans.has(stateName)) ?? [];
  return new Map([...ofPlans, ...own.flatMap(({ resources }) => resources)].map((one) => [one.key, one]));
}

/** It was made before the drift began, and so before anyone could put that in the code. */
function isOlder({ madeAt }: Submission, { cameBetween }: Episode): boolean {
  return madeAt !== undefined && madeAt < (cameBetween?.from ?? 0);
}

/** Ending episodes with a plan hides drift as accepting it does, so it takes as much trust. */
function maySpeakFor(identity: Identity, service: ServiceReport, stateSet: StateSet, policy: Policy): boolean {
  const { states: pushable } = identity;
  if (!pushable) return hasRoleOn(identity, 'operator', service);
  const { admitted = [] } = stateSet.ownership?.services.get(serviceKey(service)) ?? {};
  if (matchesAny(pushable, ...admitted) || pushable.some((name) => isNamedOwner(policy, name, service))) return true;
  if (stateSet.states.some((state) => isPushed(state) && admitted.includes(state.name))) return false;

  // Beside a listed state, a pipeline is like an operator who is limited to the labels of what it may push.
  const labels = Object.entries(policy.labels)
    .filter(([, globs]) => matchesAny(globs, ...pushable) || matchesAny(pushable, ...globs))
    .map(([label]) => label);
  if (labels.length === 0) return !service.labels?.length;
  return hasRoleOn({ ...identity, grants: [{ role: 'operator', labels }] }, 'operator', service);
}
