// Resources that change without a new version.
import { bool, collection, type FieldTable, inSomeReleases, map, prose, text } from '../../../core/value/fields.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { isBlank } from '../../../core/value/value.ts';

export const ownerId = text({ uncompared: true });
export const manageFlag = bool({ uncompared: true });

export const DICTIONARY_ITEMS: FieldTable = { dictionary_id: ownerId, manage_items: manageFlag, items: map() };

export const ACL_ENTRIES: FieldTable = {
  acl_id: ownerId,
  manage_entries: manageFlag,
  entry: collection({ comment: prose({ severity: 'low' }), negated: bool() }, { key: network, severity: 'high' }),
};

export const SNIPPET_CONTENT: FieldTable = {
  snippet_id: ownerId,
  manage_snippets: manageFlag,
  content: prose({ severity: 'high' }),
};

export const DOMAIN: FieldTable = {
  fqdn: text({ severity: 'high', canonical: (name) => name.toLowerCase() }),
  description: inSomeReleases(prose({ severity: 'low' })),
  // Left empty when a link resource, perhaps in another state, sets it.
  service_id: text({ severity: 'high', leftToCdn: isBlank }),
};

export const DOMAIN_LINK: FieldTable = { service_id: text({ severity: 'high' }) };

/** An entry that is added again gets a new id, so entries pair by address. A subnet of 0 is a real one. */
export function network({ ip, subnet }: JsonObject): string {
  const address = String(ip).toLowerCase();
  return subnet == null || subnet === '' ? address : `${address}/${subnet}`;
}
