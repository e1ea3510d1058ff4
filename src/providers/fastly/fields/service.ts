import { block, bool, collection, type FieldTable, int, text } from '../../../core/fields.ts';
import { isBlank } from '../../../core/value.ts';
import { computeBlocks, sharedBlocks, vclBlocks } from './blocks.ts';
import { loggingBlocks } from './logging.ts';

export type Platform = 'vcl' | 'compute';

/** Each name is also the product's id in the API. Those with a block have a configuration. */
export const PRODUCT_FIELDS: FieldTable = {
  api_discovery: bool(),
  bot_management: block({ enabled: bool(), contentguard: text() }, { severity: 'high' }),
  brotli_compression: bool(),
  ddos_protection: block({ enabled: bool(), mode: text() }, { severity: 'high' }),
  domain_inspector: bool({ severity: 'low' }),
  fanout: bool({ severity: 'high' }),
  image_optimizer: bool(),
  log_explorer_insights: bool({ severity: 'low' }),
  ngwaf: block({ enabled: bool(), traffic_ramp: int(), workspace_id: text() }, { severity: 'high' }),
  origin_inspector: bool({ severity: 'low' }),
  websockets: bool({ severity: 'high' }),
};

/** What changes without a new version. */
const versionless = {
  name: text(),
  comment: text({ severity: 'low' }),
  product_enablement: block(PRODUCT_FIELDS, { leftToCdn: isBlank }),
};

/** What state says about its own versions. */
const bookkeeping = {
  activate: bool({ uncompared: true }),
  active_version: int({ uncompared: true }),
  cloned_version: int({ uncompared: true }),
  version_comment: text({ uncompared: true }),
};

const vclSettings = {
  default_host: text({ api: 'general.default_host', severity: 'high' }),
  default_ttl: int({ api: 'general.default_ttl' }),
  stale_if_error: bool({ api: 'general.stale_if_error' }),
  stale_if_error_ttl: int({ api: 'general.stale_if_error_ttl' }),
  http3: bool(),
};

/** The legacy WAF has an API of its own. State's block is read only so that it is listed as not compared. */
const legacyWaf = { waf: collection({}, { key: (waf) => waf.waf_id }) };

/** What a version holds. */
export const VERSION_TABLES: Record<Platform, FieldTable> = {
  vcl: { ...vclSettings, ...vclBlocks, ...sharedBlocks, ...loggingBlocks('vcl') },
  compute: { ...computeBlocks, ...sharedBlocks, ...loggingBlocks('compute') },
};

export const SERVICE_TABLES: Record<Platform, FieldTable> = {
  vcl: { ...versionless, ...bookkeeping, ...VERSION_TABLES.vcl, ...legacyWaf },
  compute: { ...versionless, ...bookkeeping, ...VERSION_TABLES.compute },
};
