// Which open episodes are one alert: those of a service, or those of any services that have a common cause.
import { groupBy } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import type { ServiceRef } from '../../../core/diff/report.ts';
import type { FleetState, ServiceState } from '../fleet-state.ts';
import type { OpenEpisode } from './transitions.ts';

const COMMON = 'cause:';

export type Topic = readonly { service: ServiceState; episode: OpenEpisode }[];

export function serviceTopic(key: string): string {
  return `service:${key}`;
}

export function isCommonTopic(topic: string): boolean {
  return topic.startsWith(COMMON);
}

export function topicsOf({ services }: FleetState): ReadonlyMap<string, Topic> {
  const all = [...services.values()].flatMap((service) => service.open.map((episode) => ({ service, episode })));
  return groupBy(all, ({ service, episode: { problem } }) =>
    topicOf(service.report, problem.type === 'finding' ? problem : {}),
  );
}

export function topicOf(service: ServiceRef, { commonCause }: Pick<Finding, 'commonCause'>): string {
  return commonCause ? `${COMMON}${service.provider}:${commonCause}` : serviceTopic(serviceKey(service));
}
