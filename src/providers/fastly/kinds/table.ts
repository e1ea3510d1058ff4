import { isObject, type JsonObject } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import { defineKinds, pulumiToken } from '../../kit/kinds.ts';
import { hasSettings, SERVICE_TABLES } from '../fields/service.ts';
import * as tables from '../fields/versionless.ts';
import * as plain from '../read/plain.ts';
import { NOT_LIVE } from './not-live.ts';

const pulumi = (name: string): string[] => [pulumiToken('fastly:index', name)];
const serviceId = { service_id: { type: 'string', uncompared: true } } as const;

export const FASTLY_KINDS = defineKinds(
  {
    'vcl-service': {
      noun: 'VCL service',
      types: { fastly_service_vcl: pulumi('ServiceVcl'), fastly_service_v1: [] },
      fields: SERVICE_TABLES.vcl,
      reliesOn,
      // The provider's rewrite reuses the name for a single VCL file.
      fromState: (attributes) => ('service_id' in attributes ? undefined : serviceIn(attributes)),
      deletion: { rules: ['fastly/service-destroyed'] },
      importId: ({ id, kind }) => (kind === undefined ? id : undefined),
    },
    'compute-service': {
      noun: 'Compute service',
      types: { fastly_service_compute: pulumi('ServiceCompute') },
      fields: SERVICE_TABLES.compute,
      reliesOn,
      fromState: (attributes) => (hasOnlyName(attributes) ? undefined : serviceIn(attributes)),
      notLive: [
        {
          attributes: ['package.filename', 'package.content'],
          reason: 'It is where the provider takes the package from. The hash of the package is compared.',
        },
      ],
      deletion: { rules: ['fastly/service-destroyed'] },
      importId: ({ id, kind }) => (kind === 'compute' ? id : undefined),
    },
    'dictionary-items': {
      noun: 'dictionary',
      types: {
        fastly_service_dictionary_items: pulumi('ServiceDictionaryItems'),
        fastly_service_dictionary_items_v1: [],
      },
      fields: { ...serviceId, ...tables.DICTIONARY_ITEMS },
      deletion: { rules: ['fastly/contents-lost'] },
      plain: plain.DICTIONARY_ITEMS,
      service: plain.serviceOf,
    },
    'acl-entries': {
      noun: 'ACL',
      types: { fastly_service_acl_entries: pulumi('ServiceACLEntries'), fastly_service_acl_entries_v1: [] },
      fields: { ...serviceId, ...tables.ACL_ENTRIES },
      plain: plain.ACL_ENTRIES,
      service: plain.serviceOf,
      notLive: [
        {
          attributes: ['entry.id'],
          reason: 'Fastly assigns it anew whenever an entry is added. Entries pair by address.',
        },
      ],
      deletion: { rules: ['fastly/contents-lost'] },
    },
    'snippet-content': {
      noun: 'dynamic snippet',
      types: {
        fastly_service_dynamic_snippet_content: pulumi('ServiceDynamicSnippetContent'),
        fastly_service_dynamic_snippet_content_v1: [],
      },
      fields: { ...serviceId, ...tables.SNIPPET_CONTENT },
      deletion: { rules: ['fastly/contents-lost'] },
      plain: plain.SNIPPET_CONTENT,
      service: plain.serviceOf,
    },
    domain: {
      noun: 'domain',
      types: { fastly_domain: pulumi('Domain'), fastly_domain_v1: pulumi('DomainV1') },
      fields: tables.DOMAIN,
      plain: plain.DOMAIN,
      service: ({ id, fields }, userOf) => userOf(id) ?? textAt(fields, 'service_id'),
      notLive: [{ attributes: ['domain_id'], reason: 'It repeats the id.' }],
      deletion: { rules: ['fastly/domain-removed'] },
    },
    'domain-link': {
      noun: 'domain',
      types: {
        fastly_domain_service_link: pulumi('DomainServiceLink'),
        fastly_domain_v1_service_link: pulumi('DomainV1ServiceLink'),
      },
      fields: tables.DOMAIN_LINK,
      plain: plain.DOMAIN_LINK,
      id: (attribute) => attribute('domain_id'),
      service: plain.serviceOf,
      uses: ({ id, fields }) => (textAt(fields, 'service_id') ? [id] : []),
      notLive: [{ attributes: ['domain_id'], reason: 'It says which domain this is.' }],
      deletion: { rules: ['fastly/domain-removed'] },
    },
  },
  { notLive: NOT_LIVE },
);

/** The stores that it links, and its WAF's workspace unless state has that switched off. */
function reliesOn({ fields }: Resource): string[] {
  const waf = valueAt(fields, 'product_enablement', 'ngwaf');
  return [
    ...keysAt(fields, 'resource_link').map((name) => textAt(fields, 'resource_link', name, 'resource_id')),
    valueAt(waf, 'enabled') === true ? textAt(waf, 'workspace_id') : undefined,
  ].flatMap((id) => id || []);
}

/** The provider's rewrite reuses the name for a service with nothing but a name. */
function hasOnlyName(attributes: JsonObject): boolean {
  return 'name' in attributes && !['activate', 'active_version', 'domain'].some((name) => name in attributes);
}

/** An import can leave `activate` unset, and its default is to activate. */
function serviceIn(attributes: JsonObject): { attributes: JsonObject } {
  return {
    attributes: withUniformProducts(attributes.activate === null ? { ...attributes, activate: true } : attributes),
  };
}

/** A product with settings was a flag before provider 9.0, and is an empty list when it is off. */
function withUniformProducts(attributes: JsonObject): JsonObject {
  const products: unknown = Array.isArray(attributes.product_enablement) ? attributes.product_enablement[0] : undefined;
  if (!isObject(products)) return attributes;
  const uniform = Object.entries(products).map(([name, value]) => {
    const isBlock = Array.isArray(value) ? value.length > 0 : isObject(value);
    return [name, hasSettings(name) && !isBlock ? [{ enabled: String(value) === 'true' }] : value];
  });
  return { ...attributes, product_enablement: [Object.fromEntries(uniform)] };
}
