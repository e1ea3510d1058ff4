// A plan speaks for the code. What it asks for is noted on the open episodes, and a scan ends those that state agrees with.

import type { Identity } from '../../core/access.ts';
import { serviceKey } from '../../core/diff/report.ts';
import type { Episode } from '../../core/episode/episode.ts';
import type { Caveat } from '../../core/review/plan.ts';
import { isAsPlanned, withPlan } from '../../core/review/planned.ts';
import type { Review } from '../../core/review/review.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { count } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import { type Policy, withSecretPaths } from '../access/policy.ts';
import { isPlan } from '../states/resources.ts';
import { believedStates, type StateSet } from '../states/state-set.ts';
import { isMadeFrom } from './beside-states.ts';
import { knownStates } from './context.ts';
import { maySpeakFor } from './plan-rights.ts';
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

export interface Noted {
  /** By service key: how many absorbed episodes the plan agrees with. The next scan ends them. */
  ending: Map<string, number>;
  warnings: string[];
}

export async function notePlan(given: ReviewedPlan, store: Store, policy: Policy, mask: Mask): Promise<Noted> {
  const { name, plan, sender, review, services, stateSet } = given;
  if (review.caveats.some(({ kind }) => NOT_THE_CODE.includes(kind))) return { ending: new Map(), warnings: [] };
  const current = resourcesBehind(plan, stateSet);
  const planned = new Map(plan.stored.map((resource) => [resource.key, resource]));
  const isDue = (episode: Episode): boolean =>
    episode.absorbedAt !== undefined && isAsPlanned(episode, current.get(episode.resource)?.fields);

  const ending = new Map<string, number>();
  let refused = 0;
  for (const { report, secretPaths } of services) {
    const key = serviceKey(report);
    const noted = (await store.episodes.open(key)).flatMap((episode) => {
      const resource = current.has(episode.resource) && planned.get(episode.resource);
      if (!resource || episode.problem.type !== 'difference' || isOlder(plan, episode)) return [];
      return withPlan(episode, name, withSecretPaths(resource, secretPaths.get(resource.key) ?? [], mask));
    });
    const due = noted.filter(isDue).length;
    if (maySpeakFor(sender, report, stateSet, policy)) {
      await store.episodes.save(key, noted);
      if (due > 0) ending.set(key, due);
    } else refused += due;
  }
  const warning = `The plan agrees with ${count(refused, 'absorbed difference')}, and ends nothing there: ${sender.name} has no right to change the service. That takes an operator, or a push token for states with the service's labels.`;
  return { ending, warnings: refused > 0 ? [warning] : [] };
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
