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
    ({ labels, isInherited }) =>
      channel.hearsUnknown && !(isInherited && channel.isPager) && (!labels || hearsLabels(channel, labels)),
  );
  const groups = groupBy(heard, ({ scope, name, isInherited }) => `${isInherited ? 'upgrade' : scope}:${name}`);
  const stillUnknown = new Set(heard.map(({ key }) => key));
  const shared = new Set(heard.flatMap(({ key, isShared }) => (isShared ? key : [])));
  // One service that is always unknown must not hide a token that expires for all the others. Nor must many WAFs.
  const hasDoubled = (now: readonly string[], told: readonly string[]): boolean =>
    [(): boolean => true, (key: string): boolean => !shared.has(key)].some(
      (counts) => now.filter(counts).length >= Math.max(1, 2 * told.filter(counts).length),
    );

  return unique([...groups.keys(), ...notices.keys()]).flatMap((topic): TopicUpdate[] => {
    const members = groups.get(topic) ?? [];
    const notice = notices.get(topic);
    const overdue = members.filter(({ since }) => fleetState.now - since >= fleetState.unknownAfterMs);
    const [first] = overdue;
    const overdueKeys = overdue.map(({ key }) => key);
    if (first && hasDoubled(overdueKeys, notice?.keys ?? [])) {
      const name = `${first.isInherited ? 'the new checks of ' : ''}${first.scope} ${first.name}`;
      const keys = members.map(({ key }) => key);
      const minutes = Math.floor((fleetState.now - Math.max(...overdue.map(({ since }) => since))) / MINUTE);
      const message = first.isInherited
        ? inheritedMessage(first.name, members)
        : unknownMessage(name, members, minutes);
      return [{ topic, notice: { type: 'unknown', name, keys }, message }];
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
      ...reasonsOf(members),
      ...(services.length > 0 ? [`Services: ${services.slice(0, MOST_NAMES).join(', ')}${rest}`] : []),
      'Drift and outages there can go unnoticed until this is mended.',
    ],
    page: PAGE,
  };
}

function inheritedMessage(connection: string, members: readonly Unknown[]): Content {
  return {
    type: 'summary',
    severity: 'info',
    title: `New checks cannot read ${count(members.length, 'shared resource')} of connection ${connection}`,
    lines: [
      ...reasonsOf(members),
      'Driftline did not watch these before it was upgraded, so nobody was paged. Their services show as unknown until they can be read.',
    ],
    page: PAGE,
  };
}

function reasonsOf(members: readonly Unknown[]): string[] {
  return unique(members.map(({ reason }) => reason)).slice(0, MOST_REASONS);
}
