import { ALERT_DEFAULTS, ALERTS, INTEGRATIONS } from '../alerts/routes.ts';
import { AUTHORIZATIONS } from '../authorizations/routes.ts';
import type { Identities } from '../identity.ts';
import type { Context, Service } from '../model.ts';
import { WafConsole } from '../ngwaf/console.ts';
import { createDomain, getDomain, updateDomain } from '../rules/domains.ts';
import { setSnippetContent } from '../rules/entries.ts';
import { enableProduct, type Product, type ProductConfiguration } from '../rules/products.ts';
import type { Scope } from '../rules/scope.ts';
import { createService, deleteService, getService, updateService } from '../rules/services.ts';
import { createConfigStore, deleteConfigStore } from '../rules/stores.ts';
import { activateVersion, cloneVersion, deactivateVersion, lockVersion, stageVersion } from '../rules/versions.ts';
import type { Store } from '../store.ts';
import { Stores } from '../stores/console.ts';
import { Tls } from '../tls/console.ts';
import { AccountReader } from './account-reader.ts';
import { putEntries, putItems, removeEntry } from './contents.ts';
import type { AclEntryDeclaration, ItemChanges, ServiceDeclaration } from './declarations.ts';
import { Draft, type Edit } from './draft.ts';
import { RecordPage } from './records.ts';

export interface DomainSettings {
  readonly service_id?: string | null;
  readonly description?: string | null;
}

/**
 * Someone at Fastly's console. Every operation obeys the API's rules, throws its refusals and records its events, but
 * meets no injected fault, spends no write allowance and stays out of the request log.
 */
export class Account extends AccountReader {
  readonly alerts = new RecordPage(() => this.#write(), ALERTS, ALERT_DEFAULTS);
  readonly integrations = new RecordPage(() => this.#write(), INTEGRATIONS, { description: '' });
  readonly authorizations = new RecordPage(() => this.#write(), AUTHORIZATIONS);
  readonly stores = new Stores(() => this.#write());
  readonly tls = new Tls(() => this.#write());
  readonly waf = new WafConsole(
    () => this.#store.data,
    () => this.#write(),
  );
  readonly #store: Store;
  readonly #identities: Identities;
  readonly #userId: string;

  constructor(store: Store, identities: Identities, user?: string) {
    super(store.data);
    this.#store = store;
    this.#identities = identities;
    this.#userId = identities.userNamed(user).id;
  }

  /** The same account, with events attributed to another user. */
  as(user: string): Account {
    return new Account(this.#store, this.#identities, user);
  }

  /** Returns the service's id. */
  createService(declaration: ServiceDeclaration): string {
    const { name, comment, type } = declaration;
    const { id } = createService(this.#write(), { name, comment, type }, declaration.id);
    this.edit(id, 1, declaration);
    if (declaration.activate !== false) this.activate(id, 1);
    return id;
  }

  /** Clones the current version, edits the clone and activates it. Returns its number. */
  change(serviceId: string, edit: Edit = {}, comment?: string): number {
    const number = this.draft(serviceId, edit);
    if (comment !== undefined) this.edit(serviceId, number, (draft) => draft.comment(comment));
    this.activate(serviceId, number);
    return number;
  }

  /** Clones a version, by default the current one, and edits the clone. Returns its number. */
  draft(serviceId: string, edit: Edit = {}, from?: number): number {
    const { number } = cloneVersion(this.#scope(serviceId, from));
    this.edit(serviceId, number, edit);
    return number;
  }

  edit(serviceId: string, version: number, edit: Edit): void {
    new Draft(this.#scope(serviceId, version)).apply(edit);
  }

  activate(serviceId: string, version: number): void {
    activateVersion(this.#scope(serviceId, version));
  }

  deactivate(serviceId: string): void {
    deactivateVersion(this.#scope(serviceId));
  }

  stage(serviceId: string, version: number): void {
    stageVersion(this.#scope(serviceId, version));
  }

  lock(serviceId: string, version: number): void {
    lockVersion(this.#scope(serviceId, version));
  }

  rename(serviceId: string, name: string): void {
    updateService(this.#write(), this.service(serviceId), { name });
  }

  setComment(serviceId: string, comment: string): void {
    updateService(this.#write(), this.service(serviceId), { comment });
  }

  /** What Fastly does to a service that has long had no traffic. */
  pause(serviceId: string): void {
    this.#writableService(serviceId).paused = true;
  }

  /** Refused while a version is active. */
  deleteService(serviceId: string): void {
    deleteService(this.#write(), this.service(serviceId));
  }

  putItems(serviceId: string, dictionary: string, changes: ItemChanges): void {
    putItems(this.#write(), this.dictionary(serviceId, dictionary), changes);
  }

  putAclEntries(serviceId: string, acl: string, entries: readonly AclEntryDeclaration[]): void {
    putEntries(this.#write(), this.acl(serviceId, acl), entries);
  }

  removeAclEntry(serviceId: string, acl: string, entry: AclEntryDeclaration): void {
    removeEntry(this.#write(), this.acl(serviceId, acl), entry);
  }

  setSnippetContent(serviceId: string, snippet: string, content: string): void {
    setSnippetContent(this.#write(), this.dynamicSnippet(serviceId, snippet), content);
  }

  /** Returns the store's id. */
  createConfigStore(items: ItemChanges = {}): string {
    const ctx = this.#write();
    const store = createConfigStore(ctx);
    putItems(ctx, store, items);
    return store.id;
  }

  putStoreItems(storeId: string, changes: ItemChanges): void {
    putItems(this.#write(), this.configStore(storeId), changes);
  }

  deleteConfigStore(storeId: string): void {
    deleteConfigStore(this.#write().data, storeId);
  }

  enableProduct<P extends Product>(serviceId: string, product: P, configuration?: ProductConfiguration<P>): void {
    enableProduct(this.#writableService(serviceId), product, configuration ?? {});
  }

  disableProduct(serviceId: string, product: Product): void {
    this.#writableService(serviceId).products.delete(product);
  }

  /** Creates a versionless domain and returns its id. */
  createDomain(fqdn: string, settings: DomainSettings = {}): string {
    return createDomain(this.#write(), { ...settings, fqdn }).id;
  }

  updateDomain(domainId: string, settings: DomainSettings): void {
    updateDomain(this.#write(), this.domain(domainId), { ...settings });
  }

  deleteDomain(domainId: string): void {
    const { data } = this.#write();
    data.domains.delete(getDomain(data, domainId).id);
  }

  #write(): Context {
    return this.#store.forWriting({ userId: this.#userId });
  }

  #writableService(serviceId: string): Service {
    return getService(this.#write().data, serviceId);
  }

  #scope(serviceId: string, version?: number): Scope {
    return { ctx: this.#write(), service: this.service(serviceId), version: this.version(serviceId, version) };
  }
}
