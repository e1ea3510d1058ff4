import { BLOCK_FIELDS } from './blocks.ts';
import type { Fields, InputOf } from './fields.ts';
import { LOGGING_FIELDS } from './logging.ts';

const FIELDS = { ...BLOCK_FIELDS, ...LOGGING_FIELDS };

/** A kind of object in a version, named by its path under the version. */
export type Kind = keyof typeof FIELDS;
export type KindInput<K extends Kind> = InputOf<(typeof FIELDS)[K]>;

/** Every kind, in an order in which they can be created. */
export const KINDS = Object.keys(FIELDS) as readonly Kind[];

interface Traits {
  /** The key of its list in a service's details. Other kinds need a call of their own. */
  readonly detailsKey?: string;
  /** The prefix of its event types. Fastly records no events for the other kinds. */
  readonly event?: string;
  readonly hasId?: true;
  /** Answers `"version": "7"` where the others answer `"version": 7`. */
  readonly quotesVersion?: true;
  readonly vclOnly?: true;
}

const BLOCK_TRAITS: Partial<Record<Kind, Traits>> = {
  acl: { detailsKey: 'acls', event: 'acl', hasId: true, quotesVersion: true, vclOnly: true },
  backend: { detailsKey: 'backends', event: 'backend' },
  cache_settings: { detailsKey: 'cache_settings', event: 'cache_settings', quotesVersion: true, vclOnly: true },
  condition: { detailsKey: 'conditions', quotesVersion: true, vclOnly: true },
  dictionary: { detailsKey: 'dictionaries', hasId: true },
  director: { detailsKey: 'directors', event: 'director', vclOnly: true },
  domain: { detailsKey: 'domains', event: 'domain' },
  gzip: { detailsKey: 'gzips', event: 'gzip', quotesVersion: true, vclOnly: true },
  header: { detailsKey: 'headers', event: 'header', quotesVersion: true, vclOnly: true },
  healthcheck: { detailsKey: 'healthchecks', event: 'healthcheck' },
  'rate-limiters': { hasId: true, vclOnly: true },
  request_settings: { detailsKey: 'request_settings', event: 'request_settings', quotesVersion: true, vclOnly: true },
  resource: { hasId: true },
  response_object: { detailsKey: 'response_objects', event: 'response_object', quotesVersion: true, vclOnly: true },
  snippet: { detailsKey: 'snippets', hasId: true, quotesVersion: true, vclOnly: true },
  vcl: { detailsKey: 'vcls', event: 'vcl', vclOnly: true },
} satisfies Record<keyof typeof BLOCK_FIELDS, Traits>;

const LOGGING_TRAITS: Traits = { event: 'logging', quotesVersion: true };

export function fieldsOf(kind: Kind): Fields {
  return FIELDS[kind];
}

export function traitsOf(kind: Kind): Traits {
  return BLOCK_TRAITS[kind] ?? LOGGING_TRAITS;
}

export function isLogging(kind: Kind): boolean {
  return kind in LOGGING_FIELDS;
}
