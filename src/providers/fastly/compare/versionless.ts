import { compareResource } from '../../../core/diff/compare-resource.ts';
import { missingFinding } from '../../../core/diff/finding.ts';
import { type ResourceReport, reportOn } from '../../../core/diff/report.ts';
import { explain } from '../../../core/failure.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import { type JsonObject, own } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import { againIf } from '../../kit/empty-answers.ts';
import type { FastlyClient } from '../api/client.ts';
import type { Domain } from '../api/schemas.ts';
import * as tables from '../fields/versionless.ts';
import { basisOf, type ReadInTurn } from '../read/rota.ts';

export interface VersionlessReading {
  client: FastlyClient;
  mask: Mask;
  inTurn: ReadInTurn;
  service: string;
  /** The service's listing stamp. A config store or a lone domain has none. */
  stamp?: string;
  /** The other resources of the same service. */
  siblings: readonly Resource[];
  /** The account's versionless domains, read at most once per scan. */
  domains(): Promise<Domain[]>;
  /** The version that the service is compared with, which says what its dictionaries are. */
  version?(): Promise<Group>;
}

interface Kind {
  noun: string;
  table: FieldTable;
  /** With this flag false, Terraform fills the field once and then leaves it to others. */
  managed?: { flag: string; field: string };
  /** Undefined when it is gone. */
  read(resource: Resource, reading: VersionlessReading): Promise<JsonObject | undefined>;
}

const KINDS: Readonly<Record<string, Kind>> = {
  'dictionary-items': {
    noun: 'dictionary',
    table: tables.DICTIONARY_ITEMS,
    managed: { flag: 'manage_items', field: 'items' },
    read: async (resource, { client, service }) =>
      under('items', await client.dictionaryItems(service, idIn(resource, 'dictionary_id'))),
  },
  'acl-entries': {
    noun: 'ACL',
    table: tables.ACL_ENTRIES,
    managed: { flag: 'manage_entries', field: 'entry' },
    read: async (resource, { client, service }) =>
      under('entry', await client.aclEntries(service, idIn(resource, 'acl_id'))),
  },
  'snippet-content': {
    noun: 'dynamic snippet',
    table: tables.SNIPPET_CONTENT,
    managed: { flag: 'manage_snippets', field: 'content' },
    read: (resource, { client, service }) => client.snippet(service, idIn(resource, 'snippet_id')),
  },
  'store-entries': {
    noun: 'config store',
    table: tables.STORE_ENTRIES,
    managed: { flag: 'manage_entries', field: 'entries' },
    read: async ({ id }, { client }) => under('entries', await client.storeItems(id)),
  },
  domain: { noun: 'domain', table: tables.DOMAIN, read: readDomain },
  'domain-link': { noun: 'domain', table: tables.DOMAIN_LINK, read: readDomain },
};

export async function compareVersionless(resource: Resource, reading: VersionlessReading): Promise<ResourceReport> {
  const kind = own(KINDS, resource.kind);
  if (!kind) throw new Error(`No reader for the kind ${resource.kind}`);
  if (resource.fault) return reportOn(resource, { status: 'unknown', reason: resource.fault });
  const { noun, managed, read } = kind;
  const { mask } = reading;
  const notCompared = managed
    ? [{ path: [managed.field], reason: `State does not manage it: ${managed.flag} is false.` }]
    : [];
  // A service's own version says whether its dictionaries exist. A config store has to be asked.
  if (isUnmanaged(resource) && reading.version) return reportOn(resource, { notCompared });
  try {
    if (await isWriteOnly(resource, reading)) {
      return reportOn(resource, {
        status: 'not-compared',
        reason: 'The dictionary is write-only, so Fastly does not reveal its items.',
      });
    }
    const table = tableFor(resource, kind, reading);
    const readLive = async (client: FastlyClient): Promise<Group | undefined> => {
      const raw = await read(resource, { ...reading, client });
      return raw && maskPaths(normalise(table, raw, { side: 'live', mask }), resource.secretPaths, mask);
    };
    const hasEntries = (side: Group | undefined): boolean => !!managed && keysAt(side, managed.field).length > 0;
    const readConfirmed = (client: FastlyClient): Promise<Group | undefined> =>
      againIf(
        () => readLive(client),
        (live) => live !== undefined && hasEntries(resource.fields) && !hasEntries(live),
      );
    // Domains share one list, which every scan reads.
    const live = await (isDomain(resource)
      ? readLive(reading.client)
      : reading.inTurn(resource.key, basisOf(resource, reading.stamp), readConfirmed));
    if (!live)
      return reportOn(resource, {
        status: 'missing',
        findings: [missingFinding(noun, 'high', 'Fastly no longer has it.')],
      });
    if (isUnmanaged(resource)) return reportOn(resource, { notCompared });
    return reportOn(resource, compareResource(table, resource, live, mask));
  } catch (error) {
    return reportOn(resource, { status: 'unknown', reason: explain(error) });
  }
}

export function isUnmanaged({ kind, fields }: Resource): boolean {
  const flag = own(KINDS, kind)?.managed?.flag;
  return flag !== undefined && valueAt(fields, flag) === false;
}

export function isDomain({ kind }: Resource): boolean {
  return kind === 'domain' || kind === 'domain-link';
}

/** Where a link resource says which service a domain belongs to, a change is its difference alone. */
function tableFor({ kind, id }: Resource, { table }: Kind, { siblings }: VersionlessReading): FieldTable {
  if (kind !== 'domain' || !siblings.some((sibling) => sibling.kind === 'domain-link' && sibling.id === id))
    return table;
  const { service_id: _, ...ownFields } = table;
  return ownFields;
}

async function isWriteOnly(resource: Resource, { version }: VersionlessReading): Promise<boolean> {
  if (resource.kind !== 'dictionary-items' || !version) return false;
  const dictionaries = valueAt(await version(), 'dictionary');
  const name = keysAt(dictionaries).find(
    (key) => textAt(dictionaries, key, 'dictionary_id') === idIn(resource, 'dictionary_id'),
  );
  return name !== undefined && valueAt(dictionaries, name, 'write_only') === true;
}

/** The list can miss one that moved between pages, so only a direct read proves that a domain is gone. */
async function readDomain({ id }: Resource, { client, domains }: VersionlessReading): Promise<JsonObject | undefined> {
  return (await domains()).find((domain) => domain.id === id) ?? client.domain(id);
}

/** The resource's own id is `service/object`, which serves where state marks the attribute as sensitive. */
export function idIn({ fields, id }: Resource, attribute: string): string {
  return textAt(fields, attribute) ?? id.split('/')[1] ?? '';
}

function under(name: string, value: unknown): JsonObject | undefined {
  return value === undefined ? undefined : { [name]: value };
}
