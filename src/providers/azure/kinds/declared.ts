// What the states say about a service, with every overlay laid on the object that it changes.

import type { ServiceReport } from '../../../core/diff/report.ts';
import { Failure } from '../../../core/failure.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, isBlank, isGroup, textAt, valueAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import { layoutOf, SHAPES } from '../fields/layouts.ts';
import type { Table } from '../fields/rows.ts';
import { type ArmId, KINDS, nearestId, rootOf } from '../ids.ts';
import { type Part, type Profile, partsOf } from '../profile.ts';
import { ASSOCIATION, OVERLAY } from './index.ts';

export interface Declared extends Part {
  /** The resource that its differences are reported on. It has the overlays' fields, masks and ignores too. */
  owner: Resource;
}

export function idOf({ id, fields }: Resource): ArmId | undefined {
  return nearestId(textAt(fields, 'id') ?? id);
}

/** The profile or WAF policy, as state spells it. */
export function rootIn({ resources }: ManagedService): ArmId | undefined {
  const ids = resources.filter(({ kind }) => kind !== ASSOCIATION).flatMap((resource) => idOf(resource) ?? []);
  const id = ids.find(({ parent }) => !parent) ?? ids[0] ?? (resources[0] && idOf(resources[0]));
  return id && rootOf(id);
}

export function rootOfService(service: ManagedService): ArmId {
  const root = rootIn(service);
  if (!root) throw new Failure(service.resources[0]?.fault ?? 'Its id is not a Front Door id.');
  return root;
}

export function describe(service: ManagedService): Pick<ServiceReport, 'name' | 'kind' | 'hostnames'> {
  const root = rootIn(service);
  return {
    name: root?.name ?? service.id,
    kind: root?.kind === 'firewall-policy' ? 'WAF policy' : 'Front Door profile',
    hostnames: hostnamesIn(declaredIn(service)),
  };
}

function hostnamesIn(profile: Profile): string[] {
  const hosts = [...partsOf(profile, 'custom-domain'), ...partsOf(profile, 'endpoint')];
  return hosts.flatMap(({ fields }) => textAt(fields, 'host_name') || []);
}

export function declaredIn({ resources }: ManagedService): Profile<Declared> {
  const declared = new Map<string, Declared>();
  const ofKind = (isOverlay: boolean): Resource[] =>
    resources.filter(({ kind }) => (isOverlay ? kind === OVERLAY : Object.hasOwn(KINDS, kind)));
  for (const resource of [...ofKind(false), ...ofKind(true)]) {
    const id = idOf(resource);
    if (!id) continue;
    const part = { id, layout: layoutOf(id.kind, resource.fields.entries), fields: resource.fields, owner: resource };
    const below = declared.get(id.key);
    declared.set(id.key, below ? overlaid(below, part) : part);
  }
  return declared;
}

function overlaid(below: Declared, { layout, fields: above, owner: overlay }: Declared): Declared {
  // Blocks in different layouts cannot be merged, so the overlay's replace them and are left uncompared.
  const fields = merged(layout === below.layout ? SHAPES[layout].fields : {}, below.fields, above);
  const owner = {
    ...below.owner,
    fields,
    fault: below.owner.fault ?? overlay.fault,
    secretPaths: [...below.owner.secretPaths, ...overlay.secretPaths],
    ignores: [...below.owner.ignores, ...overlay.ignores],
  };
  return { ...below, fields, owner };
}

/** As azapi merges: objects key by key, and anything else whole. */
function merged(table: Table, below: Group, above: Group): Group {
  const laid = Object.entries(above.entries).map(([name, value]) => {
    const [row, under] = [table[name], valueAt(below, name)];
    if (!isGroup(value) || !isGroup(under)) return [name, value] as const;
    if (row?.type === 'map') return [name, merged({}, under, value)] as const;
    return [name, row?.type === 'block' && !isBlank(value) ? merged(row.fields, under, value) : value] as const;
  });
  return group([...Object.entries(below.entries), ...laid]);
}
