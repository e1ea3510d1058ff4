// What dictionaries, ACLs, dynamic snippets and config stores hold. It is in no version, and has a resource of its own.
import type { ResourceReport } from '../../../core/diff/report.ts';
import { own } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, keysAt, type Path, textAt, valueAt } from '../../../core/value/value.ts';

export interface Contents {
  field: string;
  /** With this false, Terraform fills the field once and then leaves it to others. */
  flag: string;
  noun: string;
}

/** By the kind of the resource. */
export const CONTENTS: Readonly<Record<string, Contents>> = {
  'dictionary-items': { field: 'items', flag: 'manage_items', noun: 'dictionary item' },
  'acl-entries': { field: 'entry', flag: 'manage_entries', noun: 'ACL range' },
  'snippet-content': { field: 'content', flag: 'manage_snippets', noun: 'dynamic snippet' },
  'store-entries': { field: 'entries', flag: 'manage_entries', noun: 'config store item' },
  'compute-acl-entries': { field: 'entries', flag: 'manage_entries', noun: 'ACL range' },
};

/** The blocks of a version that contents hang on, by an id that Fastly chooses. Both resources have it in `idField`. */
export const CONTAINERS = [
  { block: 'dictionary', holds: 'items', filledBy: 'dictionary-items', idField: 'dictionary_id' },
  { block: 'acl', holds: 'entries', filledBy: 'acl-entries', idField: 'acl_id' },
  { block: 'dynamicsnippet', holds: 'content', filledBy: 'snippet-content', idField: 'snippet_id' },
];

/** In a word. Undefined for a block that is no container. */
export function heldBy(block: string | undefined): string | undefined {
  return CONTAINERS.find((one) => one.block === block)?.holds;
}

export function containerOf({ kind }: Pick<Resource, 'kind'>): (typeof CONTAINERS)[number] | undefined {
  return CONTAINERS.find(({ filledBy }) => filledBy === kind);
}

/** The resource's own id is `service/container`, which serves where state marks the attribute as sensitive. */
export function containerId(resource: Resource): string {
  return textAt(resource.fields, containerOf(resource)?.idField ?? '') ?? resource.id.split('/')[1] ?? '';
}

/** Where a version has the resource's container, such as `dictionary › flags`. */
export function declarationIn(version: Group | undefined, resource: Resource): Path | undefined {
  const container = containerOf(resource);
  if (!container) return undefined;
  const paths = keysAt(version, container.block).map((name) => [container.block, name]);
  return paths.find((path) => textAt(version, ...path, container.idField) === containerId(resource));
}

export const NO_LONGER_MANAGED = 'State no longer manages it. Change it where it is managed now.';

export function unmanagedResult({ kind, fields }: Resource): Partial<ResourceReport> | undefined {
  const contents = own(CONTENTS, kind);
  if (!contents || valueAt(fields, contents.flag) !== false) return undefined;
  const reason = `State does not manage it: ${contents.flag} is false.`;
  return { notCompared: [{ path: [contents.field], reason }] };
}
