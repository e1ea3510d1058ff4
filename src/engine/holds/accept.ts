import { formatPath } from '../../core/diff/difference.ts';
import type { ServiceRef } from '../../core/diff/report.ts';
import { end } from '../../core/episode/tracking.ts';
import type { Store } from '../../store/store.ts';
import { Refusal } from '../refusal.ts';

/** Ends an episode on a person's word. Answers with the service that it belongs to. */
export function acceptEpisode(
  store: Store,
  id: string,
  { actor, reason, now }: { actor: string; reason: string; now: number },
): Promise<ServiceRef> {
  return store.transaction(async ({ episodes, services, audit }) => {
    const found = await episodes.get(id);
    const report = found && (await services.get(found.service))?.report;
    if (!found || !report) throw new Refusal('not-found', 'There is no such episode.');
    const { service, episode } = found;
    const { problem } = episode;
    if (episode.endedAt !== undefined)
      throw new Refusal('conflict', `This episode has ended already, as ${episode.outcome}.`);
    if (problem.type === 'finding' ? !problem.acceptable : episode.absorbedAt === undefined) {
      throw new Refusal('invalid', 'This still needs a repair or a change to the code, so it cannot be accepted.');
    }
    await episodes.save(service, [end(episode, 'accepted', now, actor)]);
    // Values stay out of the audit log, which cannot be scrubbed if they turn out to be secret.
    const summary = problem.type === 'finding' ? problem.title : `${episode.address} › ${formatPath(problem.path)}`;
    await audit.append({ at: now, actor, action: 'episode.accepted', service, summary, reason });
    return { provider: report.provider, id: report.id };
  });
}
