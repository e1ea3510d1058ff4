// Fastly resources as a Pulumi stack holds them.
import type { Attributes, StateResource } from '../fastly/terraform/document.ts';
import { attributesOf, MAPS } from './terraform.ts';

const CLASSES: Readonly<Record<string, string>> = {
  fastly_service_vcl: 'serviceVcl:ServiceVcl',
  fastly_service_dictionary_items: 'serviceDictionaryItems:ServiceDictionaryItems',
  fastly_service_acl_entries: 'serviceACLEntries:ServiceACLEntries',
  fastly_service_dynamic_snippet_content: 'serviceDynamicSnippetContent:ServiceDynamicSnippetContent',
};

const SINGLE_BLOCKS = new Set([
  'product_enablement',
  'image_optimizer_default_settings',
  'ngwaf',
  'ddos_protection',
  'bot_management',
  'response',
]);

const IRREGULAR: Readonly<Record<string, string>> = {
  dictionary: 'dictionaries',
  entry: 'entries',
  logging_bigquery: 'loggingBigqueries',
  logging_elasticsearch: 'loggingElasticsearches',
  logging_kinesis: 'loggingKineses',
  logging_loggly: 'loggingLogglies',
};

export interface StackResource extends Attributes {
  urn: string;
  inputs: Attributes;
  outputs: Attributes;
}

/** With `sparse`, whatever is empty is left out of the outputs, as some releases of the bridge do. */
export function stackResource(resource: StateResource, { sparse = false, ...more }: Attributes = {}): StackResource {
  const type = `fastly:index/${CLASSES[resource.type]}`;
  const attributes = attributesOf(resource);
  return {
    urn: `urn:pulumi:prod::edge::${type}::${resource.name}`,
    custom: true,
    type,
    id: attributes.id,
    inputs: { __defaults: [], ...properties(attributes, true) },
    outputs: { __meta: '{"schema_version":"0"}', ...properties(attributes, sparse === true) },
    ...more,
  };
}

function properties(attributes: Attributes, sparse: boolean): Attributes {
  const entries = Object.entries(attributes).map(([name, value]): [string, unknown] => {
    const camel = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    if (!Array.isArray(value) || MAPS.has(name)) return [camel, value];
    const elements = value.map((element) => (typeof element === 'object' ? properties(element, sparse) : element));
    if (SINGLE_BLOCKS.has(name)) return [camel, elements[0] ?? null];
    return [IRREGULAR[name] ?? camel.replace(/s?$/, 's'), elements];
  });
  const isEmpty = (value: unknown): boolean =>
    value === null || value === '' || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(entries.filter(([, value]) => !(sparse && isEmpty(value))));
}

export function stackExport(resources: readonly Attributes[], deployment: Attributes = {}): string {
  const stack = {
    urn: 'urn:pulumi:prod::edge::pulumi:pulumi:Stack::edge-prod',
    custom: false,
    type: 'pulumi:pulumi:Stack',
  };
  const provider = {
    urn: 'urn:pulumi:prod::edge::pulumi:providers:fastly::default_8_11_0',
    custom: true,
    type: 'pulumi:providers:fastly',
    inputs: { apiKey: 'SECRET-provider-key' },
  };
  const manifest = { time: '2026-03-02T09:00:00Z', version: 'v3.131.0' };
  return JSON.stringify(
    { version: 3, deployment: { manifest, resources: [stack, provider, ...resources], ...deployment } },
    null,
    4,
  );
}

export function secret(content: { plaintext: string } | { ciphertext: string }): Attributes {
  return { '4dabf18193072939515e22adb298388d': '1b47061264138c4ac30d75fd1eb44270', ...content };
}
