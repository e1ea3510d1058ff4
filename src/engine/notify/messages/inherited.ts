// What an upgrade brings to light is one message, which wakes nobody.

import { count } from '../../../core/text/words.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import { rowsTouched } from './affected.ts';
import { type ChannelState, type TopicUpdate, toldTo } from './messages.ts';
import { audible, type Backlog, listOf } from './summary.ts';

/** A scan finds them one by one, so the message waits for a lull, but not for ever. */
const LULL_MS = 2 * MINUTE;
const LONGEST_WAIT_MS = 15 * MINUTE;

const FOOTNOTE =
  'Driftline could not see these before it was upgraded, so they may be old. Nobody was paged for them. What changes from now on alerts as usual.';

/** `summed` is what another summary has taken. */
export function inheritedUpdates(state: ChannelState, summed: Backlog): { updates: TopicUpdate[]; backlog: Backlog } {
  const { channel, fleetState } = state;
  const told = new Set(toldTo(state).map(({ id }) => id));
  const troubled = [...fleetState.services.values()]
    .map((service) => ({
      ...service,
      open: audible(channel, service).filter(({ id, isInherited }) => isInherited && !told.has(id) && !summed.has(id)),
    }))
    .filter(({ open }) => open.length > 0);
  const episodes = troubled.flatMap(({ open }) => open);
  const ages = episodes.map(({ openedAt }) => Math.abs(fleetState.now - openedAt));
  const isDue = ages.length > 0 && (ages.every((age) => age >= LULL_MS) || ages.some((age) => age >= LONGEST_WAIT_MS));
  const backlog = new Map(episodes.map(({ id }) => [id, isDue]));
  if (!isDue) return { updates: [], backlog };
  const message = listOf(
    troubled,
    channel,
    `New checks found ${count(rowsTouched(channel, troubled), 'service')} with`,
    [FOOTNOTE],
  );
  return { updates: [{ topic: 'upgrade', message }], backlog };
}
