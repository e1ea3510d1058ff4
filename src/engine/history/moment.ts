import type { MomentView } from '../../api/history.ts';
import { type ServiceRef, serviceKey } from '../../core/diff/report.ts';
import { includes } from '../../core/time/ranges.ts';
import { Refusal } from '../refusal.ts';
import { type TimelineDeps, timelineSince } from './timeline.ts';
import { unscannedReport } from './unscanned-report.ts';

/** A service as it was at one instant. Nothing is said about time that no read covers. */
export async function momentOf(deps: TimelineDeps, service: ServiceRef, at: number): Promise<MomentView> {
  const { store } = deps;
  const key = serviceKey(service);
  const { observations, events, ...timeline } = await timelineSince(deps, service, at);
  const episodes = timeline.episodes.filter(({ openedAt, endedAt }) => openedAt <= at && at < (endedAt ?? at + 1));
  const stored = await store.observations.at(key, at);
  const observation = observations.findLast((one) => includes(one, at));
  const found = stored &&
    observation && {
      observation,
      report: observation.isBetweenScans
        ? unscannedReport(stored.report, observation, { at, episodes, events })
        : stored.report,
    };
  if (found && found.observation.health !== 'unknown') return { at, ...found, episodes };

  const around = await store.observations.goodReadsAround(key, at);
  if (!found && (around.readBefore ?? around.readAfter) === undefined && !(await store.services.get(key)))
    throw new Refusal('not-found', 'Driftline has no history of such a service.');
  const good = observations.filter(({ health }) => health !== 'unknown');
  const before = good.findLast(({ to }) => to <= at);
  const readBefore = before ? Math.max(before.from, before.to - 1) : around.readBefore;
  return { at, ...found, readBefore, readAfter: good.find(({ from }) => from >= at)?.from, episodes };
}
