import { SEVERITIES, type Severity } from '../../core/diff/severity.ts';
import { HEALTHS, type Health } from '../../core/diff/verdict.ts';
import type { Meter } from '../../http/gateway.ts';
import type { Connection } from '../scan/connections.ts';

/** The figures that a monitoring system is given. */
export interface Metrics {
  openEpisodes: Map<Severity, number>;
  services: Map<Health, number>;
  /** Those that have something to scan. `scanAgeMs` is absent until one scan has ended. */
  connections: { name: string; scanAgeMs?: number; meter?: Meter }[];
}

export function metricsOf(severities: Severity[], healths: Health[], all: readonly Connection[], now: number): Metrics {
  const connections = all
    .filter(({ account, scanStatus }) => account || scanStatus.hasServices)
    .map(({ name, meter, scanStatus: { last } }) => ({ name, meter, scanAgeMs: last && now - last.finishedAt }));
  return { openEpisodes: tally(SEVERITIES, severities), services: tally(HEALTHS, healths), connections };
}

function tally<T>(kinds: readonly T[], found: readonly T[]): Map<T, number> {
  return new Map(kinds.map((kind) => [kind, found.filter((one) => one === kind).length]));
}
