// What was already wrong when a channel began to listen is one message, however many services it touches.

import { namesOfServices } from '../../../core/belonging/status.ts';
import { summaryOf } from '../../../core/change/summary.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { worstFirst } from '../../../core/diff/severity.ts';
import { TERMS } from '../../../core/text/terms.ts';
import { count } from '../../../core/text/words.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { ServiceState } from '../fleet-state.ts';
import type { Channel } from '../settings.ts';
import { affectedBy, hasRow, hearsOf, rowsTouched } from './affected.ts';
import type { Content } from './messages.ts';
import { type ChannelState, noticesOf, type TopicUpdate, toldTo } from './messages.ts';
import { type OpenEpisode, passesFilters } from './transitions.ts';
import { capped, openIn } from './wording.ts';

const TOPIC = 'summary';

/** The episodes that get no message of their own, by id: true if a summary has it now, and false if it waits for one. */
export type Backlog = ReadonlyMap<string, boolean>;

export function summaryUpdates(state: ChannelState): { updates: TopicUpdate[]; backlog: Backlog } {
  const { channel, fleetState } = state;
  const filters = contentHash([channel.receiver.type, channel.severity, channel.labels ?? null]);
  const isFirst = noticesOf(state, 'summary').get(TOPIC)?.filters !== filters;
  const told = new Set(toldTo(state).map(({ id }) => id));

  // What a service's first read found can come later: from a new source, or once it is no longer provisional.
  const isOld = ({ id, cameBetween, isInherited }: OpenEpisode): boolean =>
    isFirst || (!isInherited && !told.has(id) && cameBetween !== undefined && cameBetween.from === undefined);
  const fleet = [...fleetState.services.values()].filter((service) => hearsOf(channel, service));
  const troubled = fleet
    .map((service) => ({ service, open: audible(channel, service).filter(isOld) }))
    .filter(({ open }) => open.length > 0);
  if (!isFirst && troubled.length < 2) return { updates: [], backlog: new Map() };

  const episodes = troubled
    .flatMap(({ open }) => open)
    .filter(
      ({ id, severity, isInherited }) =>
        !told.has(id) && (isInherited || !(channel.isPager && severity === 'critical')),
    );
  const isSummedUp = !isFirst || fleetState.isFleetRead;
  const backlog = new Map(episodes.map(({ id }) => [id, isSummedUp]));
  if (!isSummedUp) return { updates: [], backlog };

  const rows = fleet.filter((service) => hasRow(channel, service)).length;
  const amount = rowsTouched(
    channel,
    troubled.map(({ service, open }) => ({ ...service, open })),
  );
  const title = isFirst
    ? `Driftline is watching ${count(rows, 'service')}: ${amount || 'none'} with`
    : `The first read found ${count(amount, 'more service')} with`;
  const message = listOf(
    troubled.map(({ service }) => service),
    channel,
    title,
    isFirst ? caveats(state, fleet) : [],
  );
  return { updates: [{ topic: TOPIC, notice: { type: 'summary', filters }, message }], backlog };
}

export function listOf(
  troubled: readonly ServiceState[],
  channel: Channel,
  opening: string,
  footnotes: readonly string[],
): Content {
  const { severity: floor } = channel;
  const entries = troubled
    .flatMap((service) => {
      const open = openIn(service, channel);
      const [found, affected] = [summaryOf(open), affectedBy(channel, service, open)];
      const reach = affected.length > 0 ? ` · affects ${namesOfServices(affected)}` : '';
      return found ? [{ ...found, line: `${service.report.name} · ${found.severity}: ${found.summary}${reach}` }] : [];
    })
    .sort(worstFirst);
  return {
    type: 'summary',
    severity: entries[0]?.severity ?? 'info',
    title: `${opening} ${floor === 'critical' ? 'a critical problem' : `a problem that is ${floor} or worse`}`,
    lines: [...capped(entries.map(({ line }) => line)), ...footnotes],
    page: '/',
  };
}

export function audible(channel: Channel, service: ServiceState): OpenEpisode[] {
  return service.open.filter(
    (episode) => !episode.isProvisional && episode.hold === undefined && passesFilters(channel, service, episode),
  );
}

/** Without these, a short list would read as good news. */
function caveats({ fleetState }: ChannelState, fleet: readonly ServiceState[]): string[] {
  const unknown = new Set(fleetState.unknowns.map(({ key }) => key));
  const tally = (label: string, applies: (service: ServiceState) => boolean): string[] => {
    const { length } = fleet.filter(applies);
    return length > 0 ? [`${label}: ${count(length, 'service')}.`] : [];
  };
  return [
    ...tally('Unknown', ({ report }) => unknown.has(serviceKey(report))),
    ...tally(TERMS.provisional.label, ({ open }) => open.some(({ isProvisional }) => isProvisional)),
    ...tally('Held', ({ open }) => open.some(({ hold }) => hold !== undefined)),
    ...(fleetState.unknowns.some(({ service }) => service === undefined)
      ? ['Not every source and connection could be read.']
      : []),
  ];
}
