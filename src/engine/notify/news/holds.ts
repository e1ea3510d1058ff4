// The end of a hold that covered an episode is told with that episode. This is for the others.
import { matchesAny } from '../../../core/glob.ts';
import type { Hold } from '../../../core/hold.ts';
import { hearsLabels } from '../settings.ts';
import { type Briefing, type News, noticesOf } from './news.ts';
import { describeEnding, pageOf } from './wording.ts';

export async function holdNews(briefing: Briefing): Promise<News[]> {
  const { channel, situation, store } = briefing;
  if (channel.isPager) return [];
  const inForce = situation.holds.map(({ id, placedAt }) => ({
    topic: `hold:${id}`,
    notice: { type: 'hold' as const, id, placedAt },
  }));
  const gone = [...noticesOf(briefing, 'hold')].filter(([, { id }]) => !situation.holds.some((hold) => hold.id === id));
  if (gone.length === 0) return inForce;

  const ended = await store.holds.endedSince(Math.min(...gone.map(([, { placedAt }]) => placedAt)));
  const toldWithEpisodes = new Set(
    [...noticesOf(briefing, 'service').values()].flatMap(({ episodes }) => episodes.map(({ hold }) => hold)),
  );
  const endings = gone.map(([topic, { id }]) => {
    const hold = toldWithEpisodes.has(id) ? undefined : ended.find((candidate) => candidate.id === id);
    return { topic, message: hold && messageOn(hold, briefing) };
  });
  return [...inForce, ...endings];
}

function messageOn(hold: Hold, { channel, situation }: Briefing): News['message'] {
  const [first, ...others] = [...situation.services]
    .filter(
      ([key, { report }]) =>
        matchesAny([hold.service], key, report.id, report.name) && hearsLabels(channel, report.labels),
    )
    .map(([, { report }]) => report);
  if (!first) return undefined;
  return {
    type: 'hold-ended',
    severity: 'info',
    title: `Hold ended: ${others.length > 0 ? hold.service : first.name} · ${hold.summary}`,
    lines: [describeEnding(hold)],
    page: others.length > 0 ? '/' : pageOf(first),
  };
}
