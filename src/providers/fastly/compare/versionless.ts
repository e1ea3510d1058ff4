// What of a service has no versions, and yet depends on what its version holds.
import { type ResourceReport, reportOn } from '../../../core/diff/report.ts';
import { explain } from '../../../core/failure.ts';
import { own } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, keysAt, textAt, valueAt } from '../../../core/value/value.ts';

/** With its flag false, Terraform fills the field once and then leaves it to others. */
const MANAGED: Readonly<Record<string, { flag: string; field: string }>> = {
  'dictionary-items': { flag: 'manage_items', field: 'items' },
  'acl-entries': { flag: 'manage_entries', field: 'entry' },
  'snippet-content': { flag: 'manage_snippets', field: 'content' },
  'store-entries': { flag: 'manage_entries', field: 'entries' },
};

/** The report on contents that need not or cannot be read. `version` says what the service's dictionaries are. */
export async function reportWithoutReading(
  resource: Resource,
  version: () => Promise<Group>,
): Promise<ResourceReport | undefined> {
  if (resource.fault) return undefined;
  const unmanaged = unmanagedResult(resource);
  if (unmanaged) return reportOn(resource, unmanaged);
  try {
    if (resource.kind !== 'dictionary-items' || !isWriteOnly(resource, await version())) return undefined;
    const reason = 'The dictionary is write-only, so Fastly does not reveal its items.';
    return reportOn(resource, { status: 'not-compared', reason });
  } catch (error) {
    return reportOn(resource, { status: 'unknown', reason: explain(error) });
  }
}

export function unmanagedResult({ kind, fields }: Resource): Partial<ResourceReport> | undefined {
  const managed = own(MANAGED, kind);
  if (!managed || valueAt(fields, managed.flag) !== false) return undefined;
  return { notCompared: [{ path: [managed.field], reason: `State does not manage it: ${managed.flag} is false.` }] };
}

export function isUnmanaged(resource: Resource): boolean {
  return unmanagedResult(resource) !== undefined;
}

export function isDomain({ kind }: Resource): boolean {
  return kind === 'domain' || kind === 'domain-link';
}

function isWriteOnly(resource: Resource, version: Group): boolean {
  const dictionaries = valueAt(version, 'dictionary');
  const name = keysAt(dictionaries).find(
    (key) => textAt(dictionaries, key, 'dictionary_id') === idIn(resource, 'dictionary_id'),
  );
  return name !== undefined && valueAt(dictionaries, name, 'write_only') === true;
}

/** The resource's own id is `service/object`, which serves where state marks the attribute as sensitive. */
export function idIn({ fields, id }: Resource, attribute: string): string {
  return textAt(fields, attribute) ?? id.split('/')[1] ?? '';
}
