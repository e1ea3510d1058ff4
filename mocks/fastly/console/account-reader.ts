import { found } from '../errors.ts';
import type {
  AccountData,
  AclEntries,
  AuditEvent,
  Domain,
  DynamicSnippet,
  ItemTable,
  Service,
  Version,
} from '../model.ts';
import { getDomain } from '../rules/domains.ts';
import { valuesOf } from '../rules/entries.ts';
import { membersOf } from '../rules/memberships.ts';
import { findObject, objectsOf } from '../rules/scope.ts';
import { getService, liveServices } from '../rules/services.ts';
import { currentVersion, getVersion } from '../rules/versions.ts';
import type { Values } from '../schema/fields.ts';
import type { Kind } from '../schema/kinds.ts';

/**
 * The account as it really is, whatever faults are injected. Where a version number is optional, it defaults to the
 * active version, else the one last active, else the newest.
 */
export class AccountReader {
  readonly #data: AccountData;

  constructor(data: AccountData) {
    this.#data = data;
  }

  service(serviceId: string): Readonly<Service> {
    return getService(this.#data, serviceId);
  }

  serviceId(name: string): string {
    const service = liveServices(this.#data).find((candidate) => candidate.name === name);
    return found(service, 'service', name).id;
  }

  name(serviceId: string): string {
    return this.service(serviceId).name;
  }

  activeVersion(serviceId: string): number | null {
    return this.service(serviceId).active;
  }

  latestVersion(serviceId: string): number {
    return this.service(serviceId).versions.length;
  }

  version(serviceId: string, number?: number): Readonly<Version> {
    const service = this.service(serviceId);
    return number === undefined ? currentVersion(service) : getVersion(service, number);
  }

  objects(serviceId: string, kind: Kind, version?: number): Values[] {
    return objectsOf(this.version(serviceId, version), kind).map(({ values }) => values);
  }

  object(serviceId: string, kind: Kind, name: string, version?: number): Values | undefined {
    return findObject(this.version(serviceId, version), kind, name)?.values;
  }

  /** Looks in the current version first, then in the others from the newest. */
  objectId(serviceId: string, kind: Kind, name: string): string {
    const versions = [this.version(serviceId), ...this.service(serviceId).versions.toReversed()];
    return found(versions.map((version) => findObject(version, kind, name)).find(Boolean), kind, name).id;
  }

  members(serviceId: string, director: string, version?: number): string[] {
    return membersOf(this.version(serviceId, version), director);
  }

  items(serviceId: string, dictionary: string): Record<string, string> {
    return valuesOf(this.dictionary(serviceId, dictionary));
  }

  aclEntries(serviceId: string, acl: string): Values[] {
    return [...this.acl(serviceId, acl).entries.values()].map(({ id, values }) => ({ id, ...values }));
  }

  snippetContent(serviceId: string, snippet: string): string {
    return this.dynamicSnippet(serviceId, snippet).content;
  }

  storeItems(storeId: string): Record<string, string> {
    return valuesOf(this.configStore(storeId));
  }

  domain(domainId: string): Readonly<Domain> {
    return getDomain(this.#data, domainId);
  }

  events(serviceId: string): AuditEvent[] {
    return this.#data.events.filter((event) => event.serviceId === serviceId);
  }

  protected dictionary(serviceId: string, name: string): ItemTable {
    const id = this.objectId(serviceId, 'dictionary', name);
    return found(this.service(serviceId).dictionaries.get(id), 'dictionary', name);
  }

  protected acl(serviceId: string, name: string): AclEntries {
    return found(this.service(serviceId).acls.get(this.objectId(serviceId, 'acl', name)), 'ACL', name);
  }

  protected dynamicSnippet(serviceId: string, name: string): DynamicSnippet {
    const id = this.objectId(serviceId, 'snippet', name);
    return found(this.service(serviceId).dynamicSnippets.get(id), 'dynamic snippet', name);
  }

  protected configStore(storeId: string): ItemTable {
    return found(this.#data.configStores.get(storeId), 'config store', storeId);
  }
}
