import type { AccountReader } from '../console/account-reader.ts';
import { type Attributes, identifier, type Placement, type StateResource, stateResource } from './document.ts';

export interface ContentOptions extends Placement {
  /** The `manage_*` flag, true by default. With false, Terraform only seeds the content. */
  readonly manage?: boolean;
  /** Record the `_v1` type, which has no flag. */
  readonly legacy?: boolean;
}

export function dictionaryItemsResource(
  account: AccountReader,
  serviceId: string,
  dictionary: string,
  options: ContentOptions = {},
): StateResource {
  const id = account.objectId(serviceId, 'dictionary', dictionary);
  const attributes = { ...owner(serviceId, 'dictionary_id', id), items: account.items(serviceId, dictionary) };
  return contentResource('fastly_service_dictionary_items', 'manage_items', dictionary, attributes, options);
}

export function aclEntriesResource(
  account: AccountReader,
  serviceId: string,
  acl: string,
  options: ContentOptions = {},
): StateResource {
  const entry = account
    .aclEntries(serviceId, acl)
    .map((values) => ({ ...values, subnet: String(values.subnet ?? '') }));
  const attributes = { ...owner(serviceId, 'acl_id', account.objectId(serviceId, 'acl', acl)), entry };
  return contentResource('fastly_service_acl_entries', 'manage_entries', acl, attributes, options);
}

export function snippetContentResource(
  account: AccountReader,
  serviceId: string,
  snippet: string,
  options: ContentOptions = {},
): StateResource {
  const id = account.objectId(serviceId, 'snippet', snippet);
  const attributes = { ...owner(serviceId, 'snippet_id', id), content: account.snippetContent(serviceId, snippet) };
  return contentResource('fastly_service_dynamic_snippet_content', 'manage_snippets', snippet, attributes, options);
}

export function configStoreEntriesResource(
  account: AccountReader,
  storeId: string,
  options: Omit<ContentOptions, 'legacy'> = {},
): StateResource {
  const attributes = { id: `${storeId}/entries`, store_id: storeId, entries: account.storeItems(storeId) };
  return contentResource('fastly_configstore_entries', 'manage_entries', 'entries', attributes, options);
}

export function domainResource(account: AccountReader, domainId: string, placement: Placement = {}): StateResource {
  const { id, fqdn, serviceId, description } = account.domain(domainId);
  const attributes = { id, domain_id: id, fqdn, service_id: serviceId ?? '', description: description ?? '' };
  return stateResource('fastly_domain', attributes, { name: identifier(fqdn), ...placement });
}

function owner(serviceId: string, idAttribute: string, id: string): Attributes {
  return { id: `${serviceId}/${id}`, service_id: serviceId, [idAttribute]: id };
}

function contentResource(
  type: string,
  flag: string,
  name: string,
  attributes: Attributes,
  { manage = true, legacy = false, ...options }: ContentOptions,
): StateResource {
  const placement = { name: identifier(name), ...options };
  if (legacy) return stateResource(`${type}_v1`, attributes, placement);
  return stateResource(type, { ...attributes, [flag]: manage }, placement);
}
