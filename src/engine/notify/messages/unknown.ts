// Not knowing is one message per connection or source, however many services it hides.

import { groupBy, unique } from '../../../core/collections.ts';
import { count } from '../../../core/text/words.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import { hearsLabels } from '../settings.ts';
import type { Unknown } from '../unknowns.ts';
import type { Content } from './messages.ts';
import { type ChannelState, noticesOf, type TopicUpdate } from './messages.ts';

const MOST_REASONS = 3;
const MOST_NAMES = 8;
const PAGE = '/sources';

export function unknownUpdates(state: ChannelState): TopicUpdate[] {
  const { channel, fleetState } = state;
  const notices = noticesOf(state, 'unknown');
  const heard = fleetState.unknowns.filter(
    ({ labels }) => channel.hearsUnknown && (!labels || hearsLabels(channel, labels)),
  );
  const groups = groupBy(heard, ({ scope, name }) => `${scope}:${name}`);
  const stillUnknown = new Set(heard.map(({ key }) => key));

  return unique([...groups.keys(), ...notices.keys()]).flatMap((topic): TopicUpdate[] => {
    const members = groups.get(topic) ?? [];
    const notice = notices.get(topic);
    const overdue = members.filter(({ since }) => fleetState.now - since >= fleetState.unknownAfterMs);
    const [first] = overdue;
    // One service that is always unknown must not hide a token that expires for all the others.
    if (first && overdue.length >= 2 * (notice?.keys.length ?? 0)) {
      const name = `${first.scope} ${first.name}`;
      const keys = members.map(({ key }) => key);
      const minutes = Math.floor((fleetState.now - Math.max(...overdue.map(({ since }) => since))) / MINUTE);
      return [{ topic, notice: { type: 'unknown', name, keys }, message: unknownMessage(name, members, minutes) }];
    }
    if (!notice || !fleetState.hasReadSources) return [];
    const keys = notice.keys.filter((key) => stillUnknown.has(key));
    if (keys.length > 0) return [{ topic, notice: { ...notice, keys } }];
    if (members.length > 0) return [{ topic, notice: { ...notice, keys: members.map(({ key }) => key) } }];
    const title = `Recovered: nothing is unknown through ${notice.name}`;
    const isSilent = !channel.hearsUnknown && !channel.isPager;
    return [
      { topic, message: isSilent ? undefined : { type: 'recovered', severity: 'info', title, lines: [], page: PAGE } },
    ];
  });
}

function unknownMessage(name: string, members: readonly Unknown[], minutes: number): Content {
  const services = members.flatMap(({ service }) => service ?? []).sort();
  const rest = services.length > MOST_NAMES ? `, and ${services.length - MOST_NAMES} more` : '';
  const what = services.length > 0 ? `${count(services.length, 'service')} of ${name}` : name;
  return {
    type: 'unknown',
    severity: 'high',
    title: `Unknown${minutes > 0 ? ` for ${minutes} min` : ''}: ${what}`,
    lines: [
      ...unique(members.map(({ reason }) => reason)).slice(0, MOST_REASONS),
      ...(services.length > 0 ? [`Services: ${services.slice(0, MOST_NAMES).join(', ')}${rest}`] : []),
      'Drift and outages there can go unnoticed until this is mended.',
    ],
    page: PAGE,
  };
}
