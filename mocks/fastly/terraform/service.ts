import type { AccountReader } from '../console/account-reader.ts';
import type { Service, Version } from '../model.ts';
import { PRODUCT_FIELDS, type Product } from '../rules/products.ts';
import type { Values } from '../schema/fields.ts';
import { blocksOf } from './blocks.ts';
import type { ServiceType } from './dialects.ts';
import { type Attributes, identifier, type Placement, type StateResource, stateResource } from './document.ts';

export interface ServiceOptions extends Placement {
  /** Record a `fastly_service_v1`, as provider 0.41 did. */
  readonly legacy?: boolean;
  /** With false, the blocks describe the newest version rather than the active one. */
  readonly activate?: boolean;
  /** The version to describe, where it is neither of those. */
  readonly version?: number;
  /** Whether `product_enablement` is declared. By default it is when a product is on. */
  readonly products?: boolean;
}

const SHARED_PRODUCTS: Product[] = [
  'api_discovery',
  'bot_management',
  'ddos_protection',
  'domain_inspector',
  'log_explorer_insights',
  'ngwaf',
  'websockets',
];

const PRODUCTS: Record<Service['type'], Product[]> = {
  vcl: [...SHARED_PRODUCTS, 'brotli_compression', 'image_optimizer', 'origin_inspector'],
  wasm: [...SHARED_PRODUCTS, 'fanout'],
};

/** A service as provider 9.5 records it. One that is off keeps the version it last served, as in a real refresh. */
export function serviceResource(
  account: AccountReader,
  serviceId: string,
  options: ServiceOptions = {},
): StateResource {
  const { legacy = false, activate = true } = options;
  const service = account.service(serviceId);
  const version = account.version(serviceId, options.version ?? (activate ? undefined : service.versions.length));
  const vclType = legacy ? 'fastly_service_v1' : 'fastly_service_vcl';
  const type: ServiceType = service.type === 'wasm' ? 'fastly_service_compute' : vclType;
  const blocks = blocksOf(type, version);

  const attributes = {
    id: service.id,
    name: service.name,
    comment: service.comment,
    version_comment: version.comment,
    activate,
    active_version: activate ? version.number : (service.active ?? 0),
    cloned_version: version.number,
    force_destroy: null,
    ...(service.type === 'wasm' ? { package: packageBlock(version) } : settingsAttributes(version)),
    ...(type === 'fastly_service_v1' ? { waf: [] } : modernAttributes(service, version, options)),
    ...blocks,
  };
  // Terraform marks a whole set as sensitive when its schema has one secret in it.
  const sensitive = Object.keys(blocks).filter((name) => /^backend$|log|splunk/.test(name) && blocks[name]?.length);
  return stateResource(type, attributes, { name: identifier(service.name), ...options }, sensitive);
}

function settingsAttributes({ settings }: Version): Attributes {
  const names = ['default_ttl', 'default_host', 'stale_if_error', 'stale_if_error_ttl'];
  return Object.fromEntries(names.map((name) => [name, settings[`general.${name}`]]));
}

function packageBlock(version: Version): Attributes[] {
  if (!version.package) return [];
  const { name, files_hash } = version.package.values;
  return [{ content: '', filename: `pkg/${name}.tar.gz`, source_code_hash: files_hash }];
}

function modernAttributes(service: Service, version: Version, options: ServiceOptions): Attributes {
  const { imageOptimizer } = version;
  return {
    force_refresh: false,
    imported: false,
    reuse: null,
    stage: service.staged !== null,
    staged_version: service.staged,
    ...(service.type === 'vcl' && { http3: version.http3 !== null }),
    image_optimizer_default_settings: imageOptimizer
      ? [{ name: 'image_optimizer_default_settings', ...imageOptimizer }]
      : [],
    product_enablement: (options.products ?? service.products.size > 0) ? [productsBlock(service)] : [],
  };
}

/** A product with a configuration is a nested block; any other is a flag. */
function productsBlock({ type, products }: Service): Attributes {
  const block: Attributes = { name: 'products' };
  for (const product of PRODUCTS[type]) {
    const configuration = products.get(product);
    const isFlag = Object.keys(PRODUCT_FIELDS[product]).length === 0;
    if (isFlag) block[product] = configuration !== undefined;
    else block[product] = configuration ? [{ enabled: true, ...recordedConfiguration(type, configuration) }] : [];
  }
  return block;
}

/** The WAF's traffic ramp is a VCL-only attribute. */
function recordedConfiguration(type: Service['type'], configuration: Values): Values {
  return Object.fromEntries(Object.entries(configuration).filter(([key]) => type === 'vcl' || key !== 'traffic_ramp'));
}
