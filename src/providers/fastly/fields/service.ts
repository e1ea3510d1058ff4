import {
  block,
  bool,
  collection,
  type FieldTable,
  inSomeReleases,
  int,
  prose,
  text,
} from '../../../core/value/fields.ts';
import { own } from '../../../core/value/json.ts';
import { isBlank } from '../../../core/value/value.ts';
import { computeBlocks, sharedBlocks, vclBlocks } from './blocks.ts';
import { loggingBlocks } from './logging.ts';

export type Platform = 'vcl' | 'compute';

export const PRODUCTS = 'product_enablement';

/** Each name is also the product's id in the API. Those with a block have a configuration. */
export const PRODUCT_FIELDS: FieldTable = {
  api_discovery: inSomeReleases(bool()),
  bot_management: block(
    { enabled: bool(), contentguard: inSomeReleases(text()) },
    { severity: 'high', notInEveryRelease: true },
  ),
  brotli_compression: inSomeReleases(bool()),
  ddos_protection: block({ enabled: bool(), mode: text() }, { severity: 'high', notInEveryRelease: true }),
  domain_inspector: inSomeReleases(bool({ severity: 'low' })),
  fanout: inSomeReleases(bool({ severity: 'high' })),
  image_optimizer: inSomeReleases(bool()),
  log_explorer_insights: inSomeReleases(bool({ severity: 'low' })),
  ngwaf: block(
    { enabled: bool(), traffic_ramp: inSomeReleases(int()), workspace_id: text() },
    { severity: 'high', notInEveryRelease: true },
  ),
  origin_inspector: inSomeReleases(bool({ severity: 'low' })),
  websockets: inSomeReleases(bool({ severity: 'high' })),
};

export function hasSettings(product: string): boolean {
  return own(PRODUCT_FIELDS, product)?.type === 'block';
}

/** What changes without a new version. */
const versionless = {
  name: text(),
  comment: prose({ severity: 'low' }),
  product_enablement: block(PRODUCT_FIELDS, { leftToCdn: isBlank }),
};

/** What state says about its own versions. */
const bookkeeping = {
  activate: bool({ uncompared: true, isPlanned: true }),
  active_version: int({ uncompared: true }),
  cloned_version: int({ uncompared: true }),
  version_comment: prose({ uncompared: true }),
};

const vclSettings = {
  default_host: text({ api: 'general.default_host', severity: 'high' }),
  default_ttl: int({ api: 'general.default_ttl' }),
  stale_if_error: inSomeReleases(bool({ api: 'general.stale_if_error' })),
  stale_if_error_ttl: inSomeReleases(int({ api: 'general.stale_if_error_ttl' })),
  http3: inSomeReleases(bool()),
};

/** The legacy WAF has an API of its own. State's block is read only so that it is listed as not compared. */
const legacyWaf = { waf: collection({}, { key: (waf) => waf.waf_id, pulumi: 'waf', notInEveryRelease: true }) };

/** What a version holds. */
export const VERSION_TABLES: Record<Platform, FieldTable> = {
  vcl: { ...vclSettings, ...vclBlocks, ...sharedBlocks, ...loggingBlocks('vcl') },
  compute: {
    ...computeBlocks,
    ...sharedBlocks,
    healthcheck: inSomeReleases(sharedBlocks.healthcheck),
    ...loggingBlocks('compute'),
  },
};

export const SERVICE_TABLES: Record<Platform, FieldTable> = {
  vcl: { ...versionless, ...bookkeeping, ...VERSION_TABLES.vcl, ...legacyWaf },
  compute: { ...versionless, ...bookkeeping, ...VERSION_TABLES.compute },
};
