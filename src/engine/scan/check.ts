// What `driftline check` does: one look, with nothing stored and no way to write.
import type { Fault, Progress, Unsupported } from '../../api/views.ts';
import {
  type ResourceReport,
  reportOn,
  type ServiceReport,
  serviceKey,
  type Unmanaged,
} from '../../core/diff/report.ts';
import { createMask, type Mask } from '../../core/secrets/mask.ts';
import { NO_POLICY, type Policy } from '../access/policy.ts';
import { resourcesIn } from '../states/resources.ts';
import { StateReader, type StateReaderOptions } from '../states/state-reader.ts';
import { believedStates, faultsOf, type StateSet } from '../states/state-set.ts';
import { type Connection, type ConnectionOptions, connectAll } from './connections.ts';
import { Countdown, overall } from './countdown.ts';
import { scanAccount, unmanagedIn } from './scan-account.ts';
import { targetsOf } from './targets.ts';

export type LookOptions = ConnectionOptions & Omit<StateReaderOptions, 'digestKey'>;

export interface CheckResult {
  stateNames: string[];
  services: ServiceReport[];
  /** Supported resources that the filters left out. */
  filteredOut: ResourceReport[];
  unsupported: Unsupported[];
  unmanaged: Unmanaged[];
  faults: Fault[];
  /** About states as a whole, each starting with its state's name. */
  warnings: string[];
}

export async function check(
  options: LookOptions,
  includes: (service: Pick<ServiceReport, 'provider' | 'id' | 'name'>) => boolean,
  onProgress?: (progress: Progress) => void,
): Promise<CheckResult> {
  const { stateSet, connections, policy, mask } = await prepare(options);
  const states = believedStates(stateSet);
  const all = targetsOf(resourcesIn(stateSet, mask), connections, policy);
  const chosen = new Set(
    all.filter((target) => includes({ ...target, ...target.connection.provider.describe(target) })),
  );

  const services: ServiceReport[] = [];
  const faults = faultsOf(stateSet);
  const going = new Map<Connection, Progress>();
  const surveys = await Promise.all(
    connections.map(async (connection) => {
      const targets = [...chosen].filter((target) => target.connection === connection);
      if (targets.length === 0) return { inventory: [] };
      const countdown = new Countdown(targets.length, connection.meter, options.transport.clock);
      const found = await scanAccount(connection, targets, 'refresh', (_target, { report }) => {
        services.push(report);
        going.set(connection, countdown.advance());
        onProgress?.({ ...overall([...going.values()]), total: chosen.size });
      });
      if (found.fault) faults.push({ scope: 'connection', name: connection.name, message: found.fault });
      return found;
    }),
  );

  return {
    stateNames: states.map(({ name }) => name),
    services: services.sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id)),
    filteredOut: all
      .filter((target) => !chosen.has(target))
      .flatMap(({ resources, rivalClaims }) => [...resources, ...rivalClaims])
      .map((resource) => reportOn(resource, { status: 'not-compared', reason: 'The filters leave it out.' })),
    unsupported: states.flatMap(({ content }) => content.unsupported),
    unmanaged: unmanagedIn(surveys, new Set(all.map(serviceKey))),
    faults,
    warnings: states.flatMap(({ name, content }) => content.warnings.map((warning) => `${name}: ${warning}`)),
  };
}

interface Equipment {
  stateReader: StateReader;
  connections: Connection[];
  policy: Policy;
  mask: Mask;
}

/** Nothing is kept, so any digest key will do. */
export function equip(options: LookOptions): Equipment {
  const digestKey = crypto.getRandomValues(new Uint8Array(32));
  const mask = createMask(digestKey);
  const stateReader = new StateReader({ ...options, digestKey }, options.transport.clock);
  return { stateReader, mask, connections: connectAll(options, mask), policy: options.policy ?? NO_POLICY };
}

export async function prepare(options: LookOptions): Promise<Equipment & { stateSet: StateSet }> {
  const equipment = equip(options);
  return { ...equipment, stateSet: await equipment.stateReader.load() };
}
