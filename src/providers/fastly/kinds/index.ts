import { groupBy } from '../../../core/collections.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import { isObject, type JsonObject, own } from '../../../core/value/json.ts';
import type { Instance, Resource } from '../../../core/value/resource.ts';
import { textAt } from '../../../core/value/value.ts';
import type { BridgedType, Recognised } from '../../provider.ts';
import { type Platform, PRODUCT_FIELDS, SERVICE_TABLES } from '../fields/service.ts';
import * as versionless from '../fields/versionless.ts';

interface ResourceType {
  kind: string;
  table: FieldTable;
  /** The attribute that holds its id. */
  id: string;
}

const serviceId = { service_id: { type: 'string', uncompared: true } } as const;
const vcl = { kind: 'vcl-service', table: SERVICE_TABLES.vcl, id: 'id' };
const items = { kind: 'dictionary-items', table: { ...serviceId, ...versionless.DICTIONARY_ITEMS }, id: 'id' };
const entries = { kind: 'acl-entries', table: { ...serviceId, ...versionless.ACL_ENTRIES }, id: 'id' };
const content = { kind: 'snippet-content', table: { ...serviceId, ...versionless.SNIPPET_CONTENT }, id: 'id' };
const domain = { kind: 'domain', table: versionless.DOMAIN, id: 'id' };
const link = { kind: 'domain-link', table: versionless.DOMAIN_LINK, id: 'domain_id' };

export const RESOURCE_TYPES: Readonly<Record<string, ResourceType>> = {
  fastly_service_vcl: vcl,
  fastly_service_v1: vcl,
  fastly_service_compute: { kind: 'compute-service', table: SERVICE_TABLES.compute, id: 'id' },
  fastly_service_dictionary_items: items,
  fastly_service_dictionary_items_v1: items,
  fastly_service_acl_entries: entries,
  fastly_service_acl_entries_v1: entries,
  fastly_service_dynamic_snippet_content: content,
  fastly_service_dynamic_snippet_content_v1: content,
  fastly_configstore_entries: { kind: 'store-entries', table: versionless.STORE_ENTRIES, id: 'store_id' },
  fastly_domain: domain,
  fastly_domain_v1: domain,
  fastly_domain_service_link: link,
  fastly_domain_v1_service_link: link,
};

const PULUMI_TOKENS: Readonly<Record<string, string>> = {
  'fastly:index/serviceVcl:ServiceVcl': 'fastly_service_vcl',
  'fastly:index/serviceCompute:ServiceCompute': 'fastly_service_compute',
  'fastly:index/serviceDictionaryItems:ServiceDictionaryItems': 'fastly_service_dictionary_items',
  'fastly:index/serviceACLEntries:ServiceACLEntries': 'fastly_service_acl_entries',
  'fastly:index/serviceDynamicSnippetContent:ServiceDynamicSnippetContent': 'fastly_service_dynamic_snippet_content',
  'fastly:index/configstoreEntries:ConfigstoreEntries': 'fastly_configstore_entries',
  'fastly:index/domain:Domain': 'fastly_domain',
  'fastly:index/domainV1:DomainV1': 'fastly_domain_v1',
  'fastly:index/domainServiceLink:DomainServiceLink': 'fastly_domain_service_link',
  'fastly:index/domainV1ServiceLink:DomainV1ServiceLink': 'fastly_domain_v1_service_link',
};

export function bridged(token: string): BridgedType | undefined {
  const type = own(PULUMI_TOKENS, token);
  const known = type && own(RESOURCE_TYPES, type);
  return known ? { type, table: known.table } : undefined;
}

export function recognise({ type, attributes }: Instance): Recognised | undefined {
  const known = own(RESOURCE_TYPES, type);
  if (!known || isOfRewrite(type, attributes)) return undefined;
  const id = attributes[known.id];
  return {
    kind: known.kind,
    table: known.table,
    id: typeof id === 'string' ? id : '',
    // An import can leave the flag unset, and its default is to activate.
    attributes: withUniformProducts(attributes.activate === null ? { ...attributes, activate: true } : attributes),
  };
}

/** The provider's rewrite reuses two names: for a single VCL file, and for a service with nothing but a name. */
function isOfRewrite(type: string, attributes: JsonObject): boolean {
  if (type === 'fastly_service_vcl') return 'service_id' in attributes;
  const isShell = 'name' in attributes && !['activate', 'active_version', 'domain'].some((name) => name in attributes);
  return type === 'fastly_service_compute' && isShell;
}

export function tableOf({ kind }: Resource): FieldTable | undefined {
  return Object.values(RESOURCE_TYPES).find((type) => type.kind === kind)?.table;
}

export function platformOf({ kind }: Resource): Platform | undefined {
  return own<Platform>({ 'vcl-service': 'vcl', 'compute-service': 'compute' }, kind);
}

/** A config store, or a domain with no service, is a unit of its own. */
export function groupByService(resources: readonly Resource[]): Map<string, Resource[]> {
  const links = resources.filter(({ kind }) => kind === 'domain-link');
  const linked = new Map(links.map(({ id, fields }) => [id, textAt(fields, 'service_id')]));
  return groupBy(resources, ({ kind, id, fields, address }) => {
    const service = (kind === 'domain' && linked.get(id)) || textAt(fields, 'service_id');
    return service || id.split('/')[0] || address;
  });
}

/** Whether these resources belong to a service, rather than to a config store or a lone domain. */
export function isService(id: string, resources: readonly Resource[]): boolean {
  return resources.some((resource) => platformOf(resource) !== undefined || resource.id !== id);
}

/** A product with settings was a flag before provider 9.0, and is an empty list when it is off. */
function withUniformProducts(attributes: JsonObject): JsonObject {
  const products: unknown = Array.isArray(attributes.product_enablement) ? attributes.product_enablement[0] : undefined;
  if (!isObject(products)) return attributes;
  const uniform = Object.entries(products).map(([name, value]) => {
    const hasSettings = Array.isArray(value) ? value.length > 0 : isObject(value);
    return [
      name,
      own(PRODUCT_FIELDS, name)?.type === 'block' && !hasSettings ? [{ enabled: String(value) === 'true' }] : value,
    ];
  });
  return { ...attributes, product_enablement: [Object.fromEntries(uniform)] };
}
