// What the states say about a service, with every overlay laid on the object that it changes.

import { groupBy, oncePerObject } from '../../../core/collections.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import { Failure } from '../../../core/failure.ts';
import { isUnder } from '../../../core/value/glob.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, isBlank, isGroup, keysAt, type Path, textAt, valueAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import { layoutOf, SHAPES } from '../fields/layouts.ts';
import type { Table } from '../fields/rows.ts';
import { type ArmId, childId, KINDS, nearestId, parseId, referent, rootOf } from '../ids.ts';
import { EditableProfile, type Part, type Profile } from '../profile.ts';
import { ASSOCIATION, OVERLAY } from './index.ts';

export const ROUTE_IDS = 'cdn_frontdoor_route_ids';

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
  const hosts = declaredIn(service).ofKind('custom-domain', 'endpoint');
  return {
    name: root?.name ?? service.id,
    kind: root?.kind === 'firewall-policy' ? 'WAF policy' : 'Front Door profile',
    hostnames: hosts.flatMap(({ fields }) => textAt(fields, 'host_name') || []),
  };
}

export function declaredIn({ resources }: Pick<ManagedService, 'resources'>): Profile<Declared> {
  const declared = new EditableProfile<Declared>();
  const ofKind = (isOverlay: boolean): Resource[] =>
    resources.filter(({ kind }) => (isOverlay ? kind === OVERLAY : Object.hasOwn(KINDS, kind)));
  for (const resource of [...ofKind(false), ...ofKind(true)]) {
    const id = idOf(resource);
    if (!id) continue;
    const part = { id, layout: layoutOf(id.kind, resource.fields.entries), fields: resource.fields, owner: resource };
    const below = declared.get(id);
    declared.set(below ? overlaid(below, part) : part);
  }
  return declared;
}

/** The domain that an association names, and the routes that should list it. */
export function associationIn(resource: Resource): { domain: ArmId; routes: ArmId[] } | undefined {
  const profile = resource.kind === ASSOCIATION && idOf(resource);
  if (!profile) return undefined;
  return {
    domain: referent(profile, 'custom-domain', textAt(resource.fields, 'cdn_frontdoor_custom_domain_id') ?? ''),
    routes: keysAt(resource.fields, ROUTE_IDS).flatMap((route) => parseId(route) ?? []),
  };
}

const overlaysIn = oncePerObject((all: readonly Resource[]) =>
  groupBy(
    all.filter(({ kind }) => kind === OVERLAY),
    (overlay) => idOf(overlay)?.key ?? '',
  ),
);

export function overlaidFields(resource: Resource, all: readonly Resource[]): string[] {
  const id = resource.kind === OVERLAY ? undefined : idOf(resource);
  return ((id && overlaysIn(all).get(id.key)) ?? []).flatMap(({ fields }) => keysAt(fields));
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

/** An id with each name in the case that a state has for it, since Terraform takes another case for another object. */
export function pathInState(id: ArmId, resources: readonly Resource[]): string {
  const known = resources.flatMap((resource) => lineOf(idOf(resource)));
  const respell = (one: ArmId): ArmId =>
    known.find(({ key }) => key === one.key) ?? (one.parent ? childId(respell(one.parent), one.kind, one.name) : one);
  return respell(id).path;
}

function lineOf(id: ArmId | undefined): ArmId[] {
  return id ? [id, ...lineOf(id.parent)] : [];
}

export function isIgnored({ ignores }: Resource, path: Path): boolean {
  return ignores.some((ignore) => isUnder(path, ignore.path));
}
