// Which services a scan covers: those in the states, and those remembered from a state that cannot be read now.

import { groupBy, isSameList } from '../../core/collections.ts';
import { ownKeyOf, serviceKey } from '../../core/diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../../core/diff/report.ts';
import type { Resource } from '../../core/value/resource.ts';
import { group } from '../../core/value/value.ts';
import type { StoredService } from '../../store/services.ts';
import { withSecretPaths } from '../access/policy.ts';
import type { Deps } from '../runtime/deps.ts';
import { type Connection, connectionOf } from '../scan/connections.ts';
import { resourcesIn } from '../states/resources.ts';
import type { StateSet } from '../states/state-set.ts';
import { type Target, type TargetRules, targetOf, targetsIn, targetsOn, withOwnership } from './targets.ts';

interface ConnectionTargets {
  targets: Target[];
  /** Services that a state which is still read no longer holds. */
  departed: ServiceReport[];
  /** Services whose state Driftline is no longer asked to watch. */
  dismissed: ServiceReport[];
}

interface FromStates {
  /** What these were made from. */
  inputs: unknown[];
  targets: Map<string, Target>;
  resourceKeys: Set<string>;
}

/** Adds what the store remembers to what the states say. The states' share is worked out once, until one changes. */
export class ScanTargets {
  readonly #deps: TargetRules & Deps<'store' | 'codeIgnores'>;
  #fromStates?: FromStates;

  constructor(deps: TargetRules & Deps<'store' | 'codeIgnores'>) {
    this.#deps = deps;
  }

  async ofConnection(stateSet: StateSet, connection: Connection): Promise<ConnectionTargets> {
    const stored = await this.#deps.store.services.all();
    const all = await this.outlines(stateSet);
    const found: ConnectionTargets = {
      targets: await this.#complete(targetsOn(connection, all.values()), stateSet, stored),
      departed: [],
      dismissed: [],
    };
    // Absence from a partial state, such as a preview, says nothing.
    const whole = new Set(stateSet.states.flatMap(({ name, content }) => (content?.isPartial === false ? [name] : [])));
    for (const { report } of stored) {
      if (all.has(serviceKey(report)) || connectionOf(this.#deps.connections, report) !== connection) continue;
      const { labelling = { labels: [] } } = stateSet.ownership?.services.get(serviceKey(report)) ?? {};
      if (report.resources.some(({ stateName }) => whole.has(stateName)))
        found.departed.push({
          ...report,
          copyLabels: undefined,
          needsUnlimitedRole: undefined,
          isUntrusted: undefined,
          ...labelling,
        });
      else found.dismissed.push(report);
    }
    return found;
  }

  /** Undefined when no state holds it. Of its connection's `fleet`, those that are not read with it are outlines. */
  async ofService(stateSet: StateSet, key: string): Promise<{ target: Target; fleet: Target[] } | undefined> {
    const all = await this.outlines(stateSet);
    const outline = all.get(key);
    if (!outline) return undefined;
    const { connection } = outline;
    const outlines = targetsOn(connection, all.values());
    const read = outlines.filter((one) => one === outline || connection.provider.isReadWithOthers?.(one));
    const stored = read.length === 1 ? await this.#storedFor(outline) : await this.#deps.store.services.all();
    const complete = new Map((await this.#complete(read, stateSet, stored)).map((one) => [one.id, one]));
    const target = complete.get(outline.id);
    return target && { target, fleet: outlines.map((one) => complete.get(one.id) ?? one) };
  }

  /** By key. They say which resources make up each service, but lack the masks and findings of earlier scans. */
  async outlines(stateSet: StateSet): Promise<ReadonlyMap<string, Target>> {
    const { connections, policy } = this.#deps;
    const { targets, resourceKeys } = this.#inStates(stateSet);
    const faults = new Map(stateSet.states.flatMap(({ name, fault }) => (fault ? [[name, fault] as const] : [])));
    if (faults.size === 0) return targets;

    const all = new Map(targets);
    for (const { report } of await this.#deps.store.services.all()) {
      const key = serviceKey(report);
      const admitted = stateSet.ownership?.services.get(key)?.admitted ?? [];
      const lost = lostResources(report, (name) => admitted.includes(name) && faults.get(name), resourceKeys);
      if (lost.length === 0) continue;
      const [target, connection] = [targets.get(key), connectionOf(connections, report)];
      if (target) all.set(key, { ...target, resources: [...target.resources, ...lost] });
      else if (connection) all.set(key, targetOf(report, lost, connection, policy));
    }
    return all;
  }

  #inStates(stateSet: StateSet): FromStates {
    // The ownership stays the same object while every state's content does. Plans also go by when states were written.
    const inputs = [stateSet.ownership ?? stateSet, ...stateSet.states.map(({ modifiedAt }) => modifiedAt)];
    if (!this.#fromStates || !isSameList(this.#fromStates.inputs, inputs)) {
      const resourceKeys = new Set(resourcesIn(stateSet, this.#deps.mask).map(({ key }) => key));
      this.#fromStates = { inputs, resourceKeys, targets: targetsIn(stateSet, this.#deps) };
    }
    return this.#fromStates;
  }

  /** A resource that is new to it may come from another service, and brings its mask along. */
  async #storedFor(outline: Target): Promise<StoredService[]> {
    const { services } = this.#deps.store;
    const own = await services.get(serviceKey(outline));
    const known = new Set(own?.report.resources.map(({ key }) => key));
    return own && outline.resources.every(({ key }) => known.has(key)) ? [own] : services.all();
  }

  async #complete(outlines: Target[], stateSet: StateSet, stored: StoredService[]): Promise<Target[]> {
    const { policy, mask, codeIgnores } = this.#deps;
    const withCodeIgnores = await codeIgnores.inStates(stateSet);
    const open = groupBy(await this.#deps.store.episodes.open(outlines.map(serviceKey)), ({ service }) => service);
    const standby = await this.#deps.store.standby.all();
    // A mark leaves the state together with its item, while the CDN may still have the value. So a mask only widens.
    const maskedBefore = new Map(stored.flatMap(({ secretPaths }) => [...secretPaths]));
    return outlines.map((outline) => {
      const key = serviceKey(outline);
      const owners = stateSet.ownership?.services.get(key);
      const target = owners ? withOwnership(outline, owners, policy) : outline;
      const findings = (open.get(key) ?? []).flatMap(({ problem }) => (problem.type === 'finding' ? [problem] : []));
      return {
        ...target,
        resources: target.resources.map((one) =>
          withCodeIgnores(withSecretPaths(one, maskedBefore.get(one.key) ?? [], mask)),
        ),
        knownFindings: findings.map(({ type: _, ...finding }) => finding),
        isCodeAwaited: target.resources.some(({ stateName }) => codeIgnores.isAwaited(stateName)),
        hasUnknownIgnores: target.resources.some(({ stateName }) => codeIgnores.isUnknown(stateName)),
        isStandby: target.isStandby || standby.has(key),
      };
    });
  }
}

/** Stand-ins for what a faulty state held, so that the CDN is still asked whether the service serves. */
function lostResources(
  { provider, resources }: ServiceReport,
  faultOf: (stateName: string) => string | false | undefined,
  claimed: ReadonlySet<string>,
): Resource[] {
  const lost = new Map<string, Resource>();
  // The state that is missed may have been the second to claim a resource, behind its own backup.
  for (const resource of resources) {
    const { stateName } = resource;
    const [key, fault] = [ownKeyOf(resource), faultOf(stateName)];
    if (!fault || claimed.has(key) || lost.has(key)) continue;
    lost.set(key, standInFor(provider, resource, `${stateName}: ${fault}`));
  }
  return [...lost.values()];
}

/** It has no fields, for the reason in `fault`. */
export function standInFor(provider: string, resource: ResourceReport, fault: string): Resource {
  const { kind, id, address, type, stateName } = resource;
  const nothing = { fields: group([]), secretPaths: [], ignores: [], notes: [] };
  return { key: ownKeyOf(resource), provider, kind, id, address, type, stateName, ...nothing, fault };
}
