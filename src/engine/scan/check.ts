// What `driftline check` does: it reads and compares as the server does, and stops there. Nothing is stored or written.

import type { Fault, Progress, Unsupported } from '../../api/views.ts';
import { Belonging } from '../../core/belonging/belonging.ts';
import type { InCode } from '../../core/code/asked.ts';
import type { Coverage } from '../../core/coverage.ts';
import { withAsked, withDeclared } from '../../core/diff/declared.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { reportOn } from '../../core/diff/new-report.ts';
import type { ResourceReport, ServiceReport, Unmanaged } from '../../core/diff/report.ts';
import type { DatedReport } from '../../core/reported/report.ts';
import { createMask } from '../../core/secrets/mask.ts';
import type { Resource } from '../../core/value/resource.ts';
import { NO_POLICY } from '../access/policy.ts';
import { loadCodeOnce } from '../code/code-store.ts';
import { CodeIgnores } from '../code/meaning/code-ignores.ts';
import { inCodeOf } from '../code/meaning/in-code.ts';
import { type Locations, Locator } from '../code/meaning/locations.ts';
import type { CodeOptions } from '../code/named-code.ts';
import { coverageOf } from '../reported/coverage.ts';
import { asConfigured, planReport, recordWith, standInsFor } from '../reported/plan-report.ts';
import { countdown, overall } from '../schedule/countdown.ts';
import { StateReader, type StateReaderOptions } from '../states/state-reader.ts';
import { believedStates, faultsOf } from '../states/state-set.ts';
import { type TargetRules, targetsIn, targetsOn } from '../targets/targets.ts';
import { type Includes, selectionOf } from './check-selection.ts';
import { type Connection, type ConnectionOptions, connectAll } from './connections.ts';
import { scanAccount, unmanagedIn } from './read.ts';

export type OneOffOptions = ConnectionOptions & CodeOptions & Omit<StateReaderOptions, 'digestKey'>;

export interface CheckResult extends Locations {
  stateNames: string[];
  services: ServiceReport[];
  /** Of those, with the services that the filters left out. */
  belonging: Belonging;
  /** Supported resources that the filters left out. */
  filteredOut: ResourceReport[];
  unsupported: Unsupported[];
  /** What the plans among the states say of those. */
  reported: DatedReport[];
  coverage: Coverage;
  unmanaged: Unmanaged[];
  faults: Fault[];
  /** About states as a whole, each starting with its state's name. */
  warnings: string[];
}

export async function check(
  options: OneOffOptions,
  includes: Includes,
  onProgress?: (progress: Progress) => void,
): Promise<CheckResult> {
  const { stateReader, ...rules } = connectOnce(options);
  const stateSet = await stateReader.load();
  const states = believedStates(stateSet);
  const { policy, mask } = rules;
  const withCode = { providers: options.providers, mask, codeStore: await loadCodeOnce(options, stateSet) };
  const [codeIgnores, inCode] = [new CodeIgnores(withCode), inCodeOf(withCode, stateSet)];
  const withCodeIgnores = await codeIgnores.inStates(stateSet);
  const all = [...targetsIn(stateSet, rules).values()].map((one) => ({
    ...one,
    resources: one.resources.map(withCodeIgnores),
  }));
  const { chosen, unread, counts } = selectionOf(all, includes);

  const services: ServiceReport[] = [];
  const faults = faultsOf(stateSet);
  const going = new Map<Connection, Progress>();
  const inventories = await Promise.all(
    rules.connections.map(async (connection) => {
      const targets = targetsOn(connection, chosen);
      if (targets.length === 0) return { inventory: [] };
      const countOne = countdown(targets.length, connection.meter, options.transport.clock);
      const found = await scanAccount(connection, targets, 'refresh', (target, { report }) => {
        const counted = report.resources.filter((one) => counts(report, one));
        services.push({
          ...report,
          resources: withWhatCodeAsks(counted, target.resources, inCode),
          ties: report.ties?.filter(({ resource: key }) => counts(report, { key })),
        });
        going.set(connection, countOne());
        onProgress?.({ ...overall([...going.values()]), total: chosen.size });
      });
      if (found.fault) faults.push({ scope: 'connection', name: connection.name, message: found.fault });
      return found;
    }),
  );

  const now = options.transport.clock.now();
  const reported: DatedReport[] = [];
  for (const { name, modifiedAt, content } of states) {
    const { reported: plan, digest } = content;
    if (!plan) continue;
    const record = asConfigured(recordWith(undefined, { name, plan, digest, modifiedAt }, policy, now), policy, mask);
    const dated = planReport(name, record, await codeIgnores.inPlan(name, standInsFor(name, record)), policy, now);
    if (dated) reported.push(dated);
  }
  const watched = [...services.map((report) => ({ report })), ...reported];

  const locator = new Locator({ ...withCode, stateSet: () => stateSet });
  const located = watched.map(({ report }) => locator.all(report));
  const warningsOf = ({ name, content }: (typeof states)[number]): string[] => {
    const fault = withCode.codeStore.of(name)?.fault;
    const unread = fault ? [`Its code could not be read, so what that ignores is shown as drift. ${fault}`] : [];
    return [...content.warnings, ...unread].map((warning) => `${name}: ${warning}`);
  };

  return {
    locations: Object.fromEntries(located.flatMap(({ locations = {} }) => Object.entries(locations))),
    ignoreLocations: Object.fromEntries(located.flatMap(({ ignoreLocations = {} }) => Object.entries(ignoreLocations))),
    reported,
    coverage: coverageOf({ stateSet, services: watched, unscanned: 'filtered', providers: options.providers, policy }),
    stateNames: states.map(({ name }) => name),
    services: services.sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id)),
    belonging: new Belonging([...services, ...unread.filter(({ isShared }) => !isShared)]),
    filteredOut: all
      .flatMap((target) => [...target.resources, ...target.rivalClaims].filter((one) => !counts(target, one)))
      .map((resource) => reportOn(resource, { status: 'not-compared', reason: 'The filters leave it out.' })),
    unsupported: states.flatMap(({ content }) => content.unsupported),
    unmanaged: unmanagedIn(inventories, new Set(all.map(serviceKey))),
    faults,
    warnings: states.flatMap(warningsOf),
  };
}

function withWhatCodeAsks(reports: ResourceReport[], resources: readonly Resource[], inCode: InCode): ResourceReport[] {
  const byKey = new Map(resources.map((resource) => [resource.key, resource]));
  return reports.map((report) => {
    const state = byKey.get(report.key);
    return {
      ...report,
      differences: report.differences.map((one) => withAsked(withDeclared(one, state), state, inCode)),
    };
  });
}

/** For the commands that read once. Nothing is kept, so any digest key will do. */
export function connectOnce(options: OneOffOptions): TargetRules & { stateReader: StateReader } {
  const digestKey = crypto.getRandomValues(new Uint8Array(32));
  const mask = createMask(digestKey);
  const stateReader = new StateReader({ ...options, digestKey }, options.transport.clock);
  return { stateReader, mask, connections: connectAll(options, mask), policy: options.policy ?? NO_POLICY };
}
