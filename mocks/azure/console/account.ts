import { addressOf, type Kind, type ProfileIds, profileIds, resourceId } from '../ids.ts';
import { type Json, merge } from '../json.ts';
import type { ArmResource, ValidationState } from '../model.ts';
import { settle } from '../rules/operations.ts';
import { patch, put, remove, type Writer } from '../rules/writes.ts';
import type { Store } from '../store.ts';
import { type ProfileDeclaration, type Sku, writesOf } from './declarations.ts';

export interface WafDeclaration {
  readonly name: string;
  readonly resourceGroup?: string;
  readonly sku?: Sku;
  readonly properties?: Json;
}

/** The portal: changes that obey the service's rules, throw its refusals and are over when they return. */
export class Account {
  readonly #unsettled: Store;
  readonly #writer: Writer;

  constructor(store: Store, caller = 'admin@example.com') {
    this.#unsettled = store;
    this.#writer = { caller, isPortal: true };
  }

  get #store(): Store {
    settle(this.#unsettled);
    return this.#unsettled;
  }

  /** The same account, with changes logged under another name. */
  as(caller: string): Account {
    return new Account(this.#store, caller);
  }

  has(id: string): boolean {
    return this.#store.find(id) !== undefined;
  }

  get(id: string): ArmResource {
    return structuredClone(this.#store.get(addressOf(id)).body);
  }

  /** Everything at any depth under a resource, or only one kind. */
  list(scope: string, kind?: Kind): ArmResource[] {
    return this.#store.under(scope, kind).map(({ body }) => structuredClone(body));
  }

  put(id: string, body: Json = {}): void {
    put(this.#store, addressOf(id), body, this.#writer);
  }

  /** Takes a whole body. Unlike the API's PATCH, it also changes a WAF policy's properties. */
  patch(id: string, body: Json): void {
    patch(this.#store, addressOf(id), body, this.#writer);
  }

  /** A patch of properties alone. */
  update(id: string, properties: Json): void {
    this.patch(id, { properties });
  }

  delete(id: string): void {
    remove(this.#store, addressOf(id), this.#writer);
  }

  /** Merges properties in with no rule applied, read-only ones included. */
  force(id: string, properties: Json): void {
    const resource = this.#store.get(addressOf(id));
    this.#store.setProperties(resource, merge(resource.body.properties, structuredClone(properties)));
  }

  /** Deletes it even though something refers to it. */
  forceDelete(id: string): void {
    this.#store.remove(id);
  }

  /** Stores a resource exactly as given, such as one from a recording. */
  load(body: ArmResource): void {
    this.#store.set({ ...addressOf(body.id), body: structuredClone(body) });
  }

  /** An approved domain is also deployed, which Terraform waits for when it updates one. */
  setValidation(domainId: string, domainValidationState: ValidationState): void {
    const deploymentStatus = domainValidationState === 'Approved' ? 'Succeeded' : 'NotStarted';
    this.force(domainId, { domainValidationState, deploymentStatus });
  }

  createProfile(profile: ProfileDeclaration): ProfileIds {
    const ids = profileIds(profile.name, profile.resourceGroup);
    for (const [id, body] of writesOf(profile)) this.put(id, body);
    for (const [name, domain] of Object.entries(profile.domains ?? {})) {
      if (typeof domain === 'string') this.setValidation(ids.domain(name), 'Approved');
    }
    return ids;
  }

  /** Answers with its id. */
  createWafPolicy({ name, resourceGroup, sku = 'Premium_AzureFrontDoor', properties }: WafDeclaration): string {
    const id = resourceId('wafPolicy', name, resourceGroup);
    this.put(id, { location: 'global', sku: { name: sku }, properties });
    return id;
  }
}
