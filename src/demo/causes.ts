import { backendCount, changeWeight, deactivate, dropRules, refreshState } from '../../mocks/demo/causes.ts';
import type { DemoWorld } from '../../mocks/demo/world.ts';
import type { CauseName, CauseView } from '../api/demo.ts';
import type { FleetRow } from '../api/views.ts';
import { serviceKey } from '../core/diff/keys.ts';
import type { ServiceRef } from '../core/diff/report.ts';
import { count } from '../core/text/words.ts';
import { type Clock, MINUTE, SECOND } from '../core/time/clock.ts';
import type { Engine } from '../engine/engine.ts';

/** Longer than a scan will wait for a CDN, or the scan would only be slow. */
const THROTTLE_MS = MINUTE;

interface CausesDeps {
  engine: Engine;
  world: DemoWorld;
  clock: Clock;
  /** The tour's services, whose stories must stay true. */
  spared: readonly ServiceRef[];
}

/** Picks a service, changes it behind Driftline's back, and asks for a scan. The engine is told nothing else. */
export class Causes {
  readonly #deps: CausesDeps;
  /** The ids of the services that the visitor changed, oldest first, and of those refreshed since. */
  readonly #changed: string[] = [];
  readonly #refreshed = new Set<string>();
  #throttledUntil = 0;

  constructor(deps: CausesDeps) {
    this.#deps = deps;
  }

  get throttledUntil(): number | undefined {
    return this.#throttledUntil > this.#deps.clock.now() ? this.#throttledUntil : undefined;
  }

  async cause(name: CauseName): Promise<CauseView> {
    const { engine, world, clock } = this.#deps;
    const { services } = await engine.views.fleet();
    switch (name) {
      case 'deactivate':
        return this.#changeOne(this.#untroubled(services, 'fastly'), (id) => deactivate(world, id), 'switch off');
      case 'change-weight': {
        // A weight matters most where backends share the traffic, unless a controller owns it and it is ignored.
        const rows = this.#untroubled(services, 'fastly')
          .filter(({ ignoredCount }) => ignoredCount === 0)
          .sort((a, b) => backendCount(world, b.id) - backendCount(world, a.id));
        return this.#changeOne(rows, (id) => changeWeight(world, id), 'change a weight on');
      }
      case 'drop-rules':
        return this.#changeOne(
          this.#untroubled(services, 'akamai'),
          (id) => dropRules(world, id, clock.now()),
          'drop rules from',
        );
      case 'refresh-state':
        return this.#refreshState(services);
      case 'throttle':
        return this.#throttle(services.filter(({ provider }) => provider === 'azure'));
    }
  }

  /** Those with nothing wrong, so that what shows is the visitor's doing. Production comes first. */
  #untroubled(services: readonly FleetRow[], provider: string): FleetRow[] {
    const spared = new Set(this.#deps.spared.map(serviceKey));
    const isProduction = ({ labels }: FleetRow): number => Number(labels?.includes('production') ?? false);
    return services
      .filter((row) => row.provider === provider && !row.isStandby && !spared.has(serviceKey(row)))
      .filter(({ verdicts }) => verdicts.health === 'in-sync' && verdicts.serving === 'yes')
      .sort((a, b) => isProduction(b) - isProduction(a));
  }

  async #changeOne(rows: FleetRow[], change: (id: string) => string | undefined, verb: string): Promise<CauseView> {
    for (const row of rows) {
      const message = change(row.id);
      if (!message) continue;
      this.#changed.push(row.id);
      this.#refreshed.delete(row.id);
      return { message, service: await this.#scan(row) };
    }
    return { message: `No service in sync is left to ${verb}. Repair one, or reset everything.` };
  }

  /** Begins with the visitor's latest change. */
  async #refreshState(services: FleetRow[]): Promise<CauseView> {
    const recency = ({ id }: FleetRow): number => this.#changed.lastIndexOf(id);
    const rows = services
      .filter(({ verdicts }) => verdicts.matchesState === 'no' || verdicts.health === 'down')
      .filter(({ id }) => !this.#refreshed.has(id))
      .sort((a, b) => recency(b) - recency(a));
    for (const row of rows) {
      const message = refreshState(this.#deps.world, row.id);
      if (!message) continue;
      this.#refreshed.add(row.id);
      return { message, service: await this.#scan(row) };
    }
    return {
      message: 'A refresh has already copied all the drift on Fastly into state. Change a weight, then refresh again.',
    };
  }

  async #throttle(rows: FleetRow[]): Promise<CauseView> {
    const { world, clock } = this.#deps;
    const leftMs = this.#throttledUntil - clock.now();
    if (leftMs > 0)
      return { message: `Azure is throttled already, and recovers in ${count(Math.ceil(leftMs / SECOND), 'second')}.` };
    world.azure.throttleFor(THROTTLE_MS);
    this.#throttledUntil = clock.now() + THROTTLE_MS;
    // The fleet comes worst first, so the last one was green.
    const scanned = await Promise.all(rows.map((row) => this.#scan(row)));
    return {
      message:
        'You used up the account’s requests, so Azure answers HTTP 429 for a minute. Its services are unknown, not green, until they can be read again.',
      service: scanned.at(-1),
    };
  }

  async #scan({ provider, id, name }: FleetRow): Promise<CauseView['service']> {
    await this.#deps.engine.scanner.refresh({ provider, id });
    return { provider, id, name };
  }
}
