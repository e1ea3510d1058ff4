import type { Fault, Unsupported } from '../api/views.ts';
import { createMask } from '../core/mask.ts';
import { type ResourceReport, reportOn, type ServiceReport, serviceKey, type Unmanaged } from '../core/report.ts';
import { Catalog } from './catalog.ts';
import { connect } from './connections.ts';
import type { EngineOptions } from './engine.ts';
import { survey, unmanagedIn } from './survey.ts';
import { targetsOf } from './targets.ts';

export interface CheckOptions extends Pick<EngineOptions, 'sources' | 'providers' | 'environment' | 'transport'> {
  includes(service: Pick<ServiceReport, 'provider' | 'id' | 'name'>): boolean;
}

export interface CheckResult {
  stateNames: string[];
  services: ServiceReport[];
  /** Supported resources that the filters left out. */
  filteredOut: ResourceReport[];
  unsupported: Unsupported[];
  unmanaged: Unmanaged[];
  faults: Fault[];
}

/** One scan that stores nothing and cannot write. */
export async function check(options: CheckOptions): Promise<CheckResult> {
  const { sources, providers, includes } = options;
  const mask = createMask(crypto.getRandomValues(new Uint8Array(32)));
  const connections = providers.map((provider) => connect(provider, { ...options, mask, allowRepairs: false }));
  const { states, faults } = await new Catalog(sources, providers, mask).load();

  const all = targetsOf(
    states.flatMap(({ resources }) => resources),
    connections,
  );
  const chosen = new Set(
    all.filter((target) => includes({ ...target, ...target.connection.provider.describe(target) })),
  );
  const services: ServiceReport[] = [];
  const result = await survey({
    connections: connections.filter((connection) => [...chosen].some((target) => target.connection === connection)),
    targets: [...chosen],
    priority: 'refresh',
    onAssessed: (_target, { report }) => void services.push(report),
  });

  return {
    stateNames: states.filter(({ isReadable }) => isReadable).map(({ name }) => name),
    services: services.sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id)),
    filteredOut: all
      .filter((target) => !chosen.has(target))
      .flatMap(({ resources, rivalClaims }) => [...resources, ...rivalClaims])
      .map((resource) => reportOn(resource, { status: 'not-compared', reason: 'The filters leave it out.' })),
    unsupported: states.flatMap(({ unsupported }) => unsupported),
    unmanaged: unmanagedIn(result, new Set(all.map(serviceKey))),
    faults: [...faults, ...result.faults.values()],
  };
}
