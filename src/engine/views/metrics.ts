import { SEVERITIES, type Severity } from '../../core/diff/severity.ts';
import { HEALTHS, type Health } from '../../core/diff/verdict.ts';
import type { Meter } from '../../http/gateway.ts';
import { standingOf } from './standing.ts';
import type { ViewContext } from './view-context.ts';

/** The figures that a monitoring system is given. */
export interface Metrics {
  openEpisodes: Map<Severity, number>;
  services: Map<Health, number>;
  /** Those that have something to scan. `scanAgeMs` is absent until one scan has ended. */
  connections: { name: string; scanAgeMs?: number; meter?: Meter }[];
}

export async function metricsOf(viewContext: ViewContext): Promise<Metrics> {
  const { store, connections, scanner, now } = viewContext;
  const severities = (await store.episodes.open()).map(({ severity }) => severity);
  const healths = (await store.services.all()).map((service) => standingOf(service, viewContext).verdicts.health);
  return {
    openEpisodes: tally(SEVERITIES, severities),
    services: tally(HEALTHS, healths),
    connections: connections.flatMap((connection) => {
      const { last } = scanner.scanStatusOf(connection);
      if (!connection.account && !last?.serviceKeys.length) return [];
      return [{ name: connection.name, scanAgeMs: last && now - last.finishedAt, meter: connection.meter }];
    }),
  };
}

function tally<T>(kinds: readonly T[], found: readonly T[]): Map<T, number> {
  return new Map(kinds.map((kind) => [kind, found.filter((one) => one === kind).length]));
}
