// One cause on many services, such as a wildcard certificate, is told when it begins, gets worse and is over.
import { namesOfServices } from '../../../core/belonging/status.ts';
import { isAtLeast } from '../../../core/diff/severity.ts';
import { firstAndOthers } from '../../../core/text/words.ts';
import type { ChannelState, Content } from './messages.ts';
import { MOST_AFFECTED, messageOn, type ServiceProgress } from './service-message.ts';
import { isRaised } from './transitions.ts';
import { serviceOf } from './wording.ts';

/** A scan reaches the services one after another, and each that follows the first is no news. */
export function isCommonNews({ channel }: ChannelState, { before, after, changed }: ServiceProgress): boolean {
  const raised = before.filter(isRaised);
  const isOver = channel.isPager
    ? raised.length > 0 && !after.some(isRaised)
    : changed.length > 0 && after.length === 0;
  const isKnown = ({ episode }: ServiceProgress['changed'][number]): boolean =>
    raised.some(({ severity }) => isAtLeast(severity, episode.severity));
  return isOver || changed.some((one) => one.change !== 'resolved' && !isKnown(one));
}

/** It is told of one service, and names the others that the channel hears of. */
export async function messageOnCommon(state: ChannelState, progress: ServiceProgress): Promise<Content> {
  const services = [...state.fleetState.services.values()];
  const changed = progress.changed.slice(0, 1);
  const current = services.find(({ open }) => open.some(({ id }) => id === changed[0]?.episode.id)) ?? progress.current;
  const service = current ? serviceOf(current.report) : progress.service;
  const raised = new Set(progress.after.filter(isRaised).map(({ id }) => id));
  const others = services.filter((one) => one !== current && one.open.some(({ id }) => raised.has(id)));
  const affected = [service, ...others.map(({ report }) => serviceOf(report))];
  const name = firstAndOthers(
    affected.map((one) => one.name),
    'service',
  );
  const message = await messageOn(state, { ...progress, service: { ...service, name }, current, changed });
  if (others.length === 0) return message;
  const lines = [...message.lines, `Affects ${namesOfServices(affected)}`];
  return { ...message, service, lines, belongsTo: affected.slice(0, MOST_AFFECTED) };
}
