// The end of a hold that covered an episode is told with that episode. This is for the others.

import { endedQuietly, type Hold } from '../../../core/episode/hold.ts';
import { namesService } from '../../../core/episode/holding.ts';
import { hearsOf } from './affected.ts';
import { type ChannelState, noticesOf, type TopicUpdate, toldTo } from './messages.ts';
import { describeEnding, pageOf } from './wording.ts';

export async function holdUpdates(state: ChannelState): Promise<TopicUpdate[]> {
  const { channel, fleetState, store } = state;
  if (channel.isPager) return [];
  const inForce = new Set(fleetState.holds.map(({ id }) => id));
  const updates = [...inForce].map((id): TopicUpdate => ({ topic: `hold:${id}`, notice: { type: 'hold', id } }));
  const told = new Set(toldTo(state).map(({ hold }) => hold));
  for (const [topic, { id }] of noticesOf(state, 'hold')) {
    if (inForce.has(id)) continue;
    const ended = told.has(id) ? undefined : await store.holds.get(id);
    updates.push({ topic, message: ended && !endedQuietly(ended) ? messageOn(ended, state) : undefined });
  }
  return updates;
}

function messageOn(hold: Hold, { channel, fleetState }: ChannelState): TopicUpdate['message'] {
  const [first, ...others] = [...fleetState.services.values()]
    .filter((one) => namesService({ service: hold.service, path: [] }, one.report) && hearsOf(channel, one))
    .map(({ report }) => report);
  if (!first) return undefined;
  // An episode's summary is a finding's title or a whole path, and either can quote a value.
  const what = hold.subject === undefined || channel.hasValues ? ` · ${hold.summary}` : '';
  return {
    type: 'hold-ended',
    severity: 'info',
    title: `Hold ended: ${others.length > 0 ? hold.service : first.name}${what}`,
    lines: [describeEnding(hold)],
    page: others.length > 0 ? '/' : pageOf(first),
  };
}
