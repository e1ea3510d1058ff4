import {
  Counter,
  type CounterConfiguration,
  collectDefaultMetrics,
  Gauge,
  type GaugeConfiguration,
  Registry,
} from 'prom-client';
import { SECOND } from '../../core/time/clock.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Metrics } from '../../engine/views/metrics.ts';

/** Gives a way to render the metrics as they are at that moment. */
export function createMetrics(source: { engine(): Engine; isActive(): boolean }): () => Promise<string> {
  const process = new Registry();
  collectDefaultMetrics({ register: process });
  return async () => {
    const registry = registryOf(await source.engine().views.metrics(), source.isActive());
    return Registry.merge([registry, process]).metrics();
  };
}

function registryOf({ openEpisodes, services, connections }: Metrics, isActive: boolean): Registry {
  const registry = new Registry();
  const about = (
    name: string,
    help: string,
    ...labelNames: string[]
  ): GaugeConfiguration<string> & CounterConfiguration<string> => ({
    name: `driftline_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  new Gauge(about('active', 'Whether this replica is the one that scans and repairs.')).set(Number(isActive));

  const episodes = new Gauge(about('open_episodes', 'Problems that are open.', 'severity'));
  for (const [severity, amount] of openEpisodes) episodes.set({ severity }, amount);
  const fleet = new Gauge(about('services', 'Watched services.', 'health'));
  for (const [health, amount] of services) fleet.set({ health }, amount);

  const age = new Gauge(
    about('scan_age_seconds', 'Time since the last scan ended. Absent before the first.', 'connection'),
  );
  const calls = new Counter(
    about('cdn_calls_total', 'Requests that this replica sent to a CDN.', 'connection', 'access'),
  );
  const left = new Gauge(about('budget_left', 'Requests that could be sent at once now.', 'connection', 'access'));
  const rate = new Gauge(about('budget_per_minute', 'How fast the request budget refills.', 'connection', 'access'));
  for (const { name: connection, scanAgeMs, meter } of connections) {
    if (scanAgeMs !== undefined) age.set({ connection }, scanAgeMs / SECOND);
    for (const access of meter ? (['read', 'write'] as const) : []) {
      calls.inc({ connection, access }, meter?.calls[access]);
      const budget = isActive ? meter?.budgets?.[access] : undefined;
      if (budget) left.set({ connection, access }, budget.left);
      if (budget) rate.set({ connection, access }, budget.perMinute);
    }
  }
  return registry;
}
