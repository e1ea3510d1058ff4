// Which services a scan covers: those in the states, and those remembered from a state that cannot be read now.
import type { Fault } from '../api/views.ts';
import { groupBy } from '../core/collections.ts';
import { type Mask, maskPaths, unionOfPaths } from '../core/mask.ts';
import { type ServiceReport, serviceKey } from '../core/report.ts';
import type { Resource } from '../core/resource.ts';
import { group } from '../core/value.ts';
import type { StoredService } from '../store/services.ts';
import type { Store } from '../store/store.ts';
import type { Estate } from './catalog.ts';
import type { Connection } from './connections.ts';
import { isRivalClaim, type Target, targetsOf } from './targets.ts';

const VANISHED = 'The state is no longer there. Put it back, or start Driftline without its source.';

export interface Roster {
  estate: Estate;
  targets: Map<string, Target>;
  /** Services that a readable state no longer holds. */
  departed: ServiceReport[];
  /** Services whose source Driftline is no longer asked to watch. */
  dismissed: ServiceReport[];
  /** The names of states that their source no longer has. */
  vanished: Set<string>;
  /** The estate's faults, and the states that vanished. */
  faults: Fault[];
}

export async function drawUpRoster(
  estate: Estate,
  connections: readonly Connection[],
  store: Store,
  mask: Mask,
): Promise<Roster> {
  const stored = await store.services.all();
  const resources = estate.states.flatMap((state) => state.resources).map(maskedAsBefore(stored, mask));
  const targets = new Map(targetsOf(resources, connections).map((target) => [serviceKey(target), target]));
  const roster: Roster = {
    estate,
    targets,
    departed: [],
    dismissed: [],
    vanished: new Set(),
    faults: [...estate.faults],
  };

  const sources = await store.states.sources();
  for (const { name, source } of estate.states) if (sources.get(name) !== source) await store.states.save(name, source);

  const claimed = new Set(resources.map(({ key }) => key));
  const readable = new Set(estate.states.filter(({ isReadable }) => isReadable).map(({ name }) => name));
  const faultOf = (stateName: string): string | undefined => {
    const source = sources.get(stateName) ?? '';
    const fault = roster.faults.find(({ name }) => name === stateName || name === source);
    if (readable.has(stateName) || !(fault || estate.sourceNames.includes(source))) return undefined;
    if (!fault) {
      roster.vanished.add(stateName);
      roster.faults.push({ scope: 'state', name: stateName, message: VANISHED });
    }
    return `The state ${stateName} cannot be read. ${fault?.message ?? VANISHED}`;
  };

  for (const { report } of stored) {
    const { provider, id } = report;
    const lost = report.resources
      .filter((resource) => !claimed.has(resource.key) && !isRivalClaim(resource))
      .flatMap(({ key, kind, id, address, type, stateName }): Resource[] => {
        const fault = faultOf(stateName);
        const identity = { key, provider, kind, id, address, type, stateName };
        return fault ? [{ ...identity, fields: group([]), secretPaths: [], ignores: [], notes: [], fault }] : [];
      });
    const target = targets.get(serviceKey(report));
    const connection = connections.find((candidate) => candidate.provider.name === provider);
    if (target) target.resources.push(...lost);
    else if (connection && lost.length > 0)
      targets.set(serviceKey(report), {
        provider,
        id,
        connection,
        resources: lost,
        rivalClaims: [],
        knownFindings: [],
      });
    else if (report.resources.some(({ stateName }) => readable.has(stateName))) roster.departed.push(report);
    else roster.dismissed.push(report);
  }

  for (const [key, episodes] of groupBy(await store.episodes.open(), ({ service }) => service)) {
    const findings = episodes.flatMap(({ problem }) => (problem.type === 'finding' ? [problem] : []));
    targets.get(key)?.knownFindings.push(...findings.map(({ type: _, ...finding }) => finding));
  }
  return roster;
}

/** A mark leaves the state together with its item, while the CDN may still have the value. So a mask only ever widens. */
function maskedAsBefore(stored: readonly StoredService[], mask: Mask): (resource: Resource) => Resource {
  const known = new Map(stored.flatMap(({ secretPaths }) => [...secretPaths]));
  return (resource) => {
    const secretPaths = unionOfPaths(known.get(resource.key) ?? [], resource.secretPaths);
    return { ...resource, secretPaths, fields: maskPaths(resource.fields, secretPaths, mask) };
  };
}
