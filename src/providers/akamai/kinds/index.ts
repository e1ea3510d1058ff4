import { groupBy } from '../../../core/collections.ts';
import type { ServiceIdentity, ServiceReport } from '../../../core/diff/report.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import { canonicalJson, isObject, type JsonObject, own } from '../../../core/value/json.ts';
import type { Instance, Resource } from '../../../core/value/resource.ts';
import { isGroup, keysAt, numberAt, textAt, valueAt } from '../../../core/value/value.ts';
import type { BridgedType, ManagedService, Recognised } from '../../provider.ts';
import * as tables from '../fields/tables.ts';
import { networkNamed, withPrefix } from '../ids.ts';
import { ruleNode, subtree } from '../tree/nodes.ts';

interface ResourceType {
  kind: string;
  table: FieldTable;
  /** Its name in Pulumi's tokens. */
  pulumi: string;
  id(attribute: (name: string) => string): string;
  /** Brings attributes that have a shape of their own into the table's. */
  reshape?(attributes: JsonObject): JsonObject;
}

const itsOwn =
  (prefix: string): ResourceType['id'] =>
  (attribute) =>
    withPrefix(prefix, attribute('id'));
const perNetwork =
  (prefix: string, owner: string): ResourceType['id'] =>
  (attribute) =>
    attribute(owner) && `${withPrefix(prefix, attribute(owner))}:${networkNamed(attribute('network'))}`;

export const RESOURCE_TYPES: Readonly<Record<string, ResourceType>> = {
  akamai_property: {
    kind: 'property',
    table: tables.PROPERTY,
    pulumi: 'Property',
    id: itsOwn('prp'),
    reshape: (attributes) => (attributes.property_id ? { ...attributes, is_bootstrapped: true } : attributes),
  },
  akamai_property_activation: {
    kind: 'activation',
    table: tables.PROPERTY_ACTIVATION,
    pulumi: 'PropertyActivation',
    id: perNetwork('prp', 'property_id'),
  },
  akamai_property_include: { kind: 'include', table: tables.INCLUDE, pulumi: 'PropertyInclude', id: itsOwn('inc') },
  akamai_property_include_activation: {
    kind: 'activation',
    table: tables.INCLUDE_ACTIVATION,
    pulumi: 'PropertyIncludeActivation',
    id: perNetwork('inc', 'include_id'),
  },
  akamai_property_hostname_bucket: {
    kind: 'hostname-bucket',
    table: tables.HOSTNAME_BUCKET,
    pulumi: 'PropertyHostnameBucket',
    id: perNetwork('prp', 'property_id'),
    reshape: (attributes) => ({ ...attributes, hostnames: bucketEntries(attributes.hostnames) }),
  },
  akamai_edge_hostname: {
    kind: 'edge-hostname',
    table: tables.EDGE_HOSTNAME,
    pulumi: 'EdgeHostName',
    id: itsOwn('ehn'),
    reshape: (attributes) => ({ ...attributes, use_cases: useCases(attributes.use_cases) }),
  },
  akamai_cp_code: { kind: 'cp-code', table: tables.CP_CODE, pulumi: 'CpCode', id: itsOwn('cpc') },
};

export function recognise({ type, attributes }: Instance): Recognised | undefined {
  const known = own(RESOURCE_TYPES, type);
  if (!known) return undefined;
  const attribute = (name: string): string => (typeof attributes[name] === 'string' ? attributes[name] : '');
  return {
    kind: known.kind,
    table: known.table,
    id: known.id(attribute),
    attributes: known.reshape?.(attributes) ?? attributes,
  };
}

export function tableOf({ kind, type }: Resource): FieldTable | undefined {
  return (own(RESOURCE_TYPES, type) ?? Object.values(RESOURCE_TYPES).find((known) => known.kind === kind))?.table;
}

export function bridged(token: string): BridgedType | undefined {
  const name = /^akamai:(?:index|properties)\/\w+:(\w+)$/.exec(token)?.[1];
  const [type, known] = Object.entries(RESOURCE_TYPES).find(([, { pulumi }]) => pulumi === name) ?? [];
  if (!type || !known) return undefined;
  // A bucket's hostnames are a map, whose keys must not be renamed as a block's would be.
  return {
    type,
    table: known.kind === 'hostname-bucket' ? { ...known.table, hostnames: { type: 'map' } } : known.table,
  };
}

function bucketEntries(hostnames: unknown): unknown {
  if (!isObject(hostnames) || !Object.values(hostnames).every(isObject)) return hostnames;
  return Object.entries(hostnames).map(([cname_from, entry]) => {
    const { certProvisioningType, edgeHostnameId, ...rest } = isObject(entry) ? entry : ({} as JsonObject);
    return { cert_provisioning_type: certProvisioningType, edge_hostname_id: edgeHostnameId, ...rest, cname_from };
  });
}

/** State has them as JSON text, and the API as a list. */
export function useCases(raw: unknown): unknown {
  try {
    const list: unknown = typeof raw === 'string' && raw !== '' ? JSON.parse(raw) : raw;
    return Array.isArray(list) ? list.map(canonicalJson) : list;
  } catch {
    return raw;
  }
}

/** An edge hostname or CP code goes with the first property that uses it, and is otherwise a unit of its own. */
export function groupByService(resources: readonly Resource[]): Map<string, Resource[]> {
  const users = new Map(
    resources
      .filter(({ kind }) => kind === 'property')
      .toReversed()
      .flatMap((property) => usedBy(property).map((used) => [used, property.id] as const)),
  );
  // A report's first resource stands for the service.
  const rank = ({ kind }: Resource): number => Number(kind !== 'property' && kind !== 'include');
  return groupBy(
    resources.toSorted((a, b) => rank(a) - rank(b)),
    ({ id, fields, address }) =>
      users.get(id) ?? users.get(textAt(fields, 'edge_hostname') ?? '') ?? (id.split(':')[0] || address),
  );
}

function usedBy({ fields }: Resource): string[] {
  const tree = valueAt(fields, 'rules');
  const behaviors = isGroup(tree) ? subtree(ruleNode(tree)).flatMap((rule) => rule.behaviors) : [];
  return [
    ...keysAt(fields, 'hostnames').flatMap((name) => textAt(fields, 'hostnames', name, 'cname_to') || []),
    ...behaviors.filter(({ name }) => name === 'cpCode').map(({ value }) => `cpc_${numberAt(value, 'value', 'id')}`),
  ];
}

const UNIT_KINDS: Readonly<Record<string, string>> = {
  prp: 'Property',
  inc: 'Include',
  ehn: 'Edge hostname',
  cpc: 'CP code',
};

export function mainOf({ id, resources }: Pick<ManagedService, 'id' | 'resources'>): Resource | undefined {
  return resources.find((resource) => resource.id === id);
}

export function describe(
  service: ManagedService,
  liveName?: string,
): Pick<ServiceReport, 'name' | 'kind' | 'hostnames'> {
  const fields = mainOf(service)?.fields;
  return {
    name: textAt(fields, 'name') || textAt(fields, 'edge_hostname') || (liveName ?? service.id),
    kind: own(UNIT_KINDS, service.id.slice(0, 3)) ?? 'Property',
    hostnames: [...new Set(service.resources.flatMap((resource) => keysAt(resource.fields, 'hostnames')))],
  };
}

export function identityOf(service: ManagedService, liveName?: string): ServiceIdentity {
  return { provider: 'akamai', id: service.id, ...describe(service, liveName) };
}
