import { AkamaiError, badRequest } from '../errors.ts';
import { type Activation, type Asset, NETWORKS, type Network, type Outcome, type Owned } from '../model.ts';
import { assertCanStart, cancelActivation, startActivation } from '../rules/activations.ts';
import { acceptHostnames, changeBucket } from '../rules/hostnames.ts';
import { isInProgress } from '../rules/status.ts';
import { acceptTree } from '../rules/tree.ts';
import { addVersion, assertEditable, getVersion, saveVersion } from '../rules/versions.ts';
import { byId, type Settings, type Store } from '../store.ts';
import { AccountReader } from './account-reader.ts';
import {
  type BucketEdit,
  type EdgeHostnameSettings,
  type Edit,
  type IncludeDeclaration,
  type Ownership,
  type PropertyDeclaration,
  type RolloutOptions,
  toHostnameInput,
} from './declarations.ts';
import { changesOf } from './edits.ts';

/**
 * Someone at Akamai's console. Operations obey the API's rules and throw its refusals, but meet no injected fault,
 * spend no requests, acknowledge every warning, and may change read-only elements as Akamai's staff can.
 */
export class Account extends AccountReader {
  readonly #user: string;

  constructor(store: Store, user = 'admin') {
    super(store);
    this.#user = user;
  }

  /** The same account, with edits attributed to another login. */
  as(user: string): Account {
    return new Account(this.store, user);
  }

  configure(settings: Partial<Settings>): void {
    Object.assign(this.store.settings, settings);
  }

  createGroup(name: string, contractId: string = this.contractId): string {
    const id = this.store.nextId('grp');
    this.store.groups.push({ id, name, contractId });
    return id;
  }

  createProperty(declaration: PropertyDeclaration): string {
    const { hostnames = [], bucket, activate = NETWORKS } = declaration;
    if (!bucket) return this.#create('prp', { kind: 'property' }, declaration);
    const id = this.#create('prp', { kind: 'property', bucket: [] }, { ...declaration, hostnames: [] });
    if (hostnames.length > 0) for (const network of activate) this.changeBucket(id, network, { add: hostnames });
    return id;
  }

  createInclude(declaration: IncludeDeclaration): string {
    return this.#create('inc', { kind: 'include', includeType: declaration.type ?? 'COMMON_SETTINGS' }, declaration);
  }

  /** Makes a version from what production serves and activates it at once. Returns its number. */
  change(id: string, edit: Edit = {}, networks: readonly Network[] = NETWORKS): number {
    const number = this.draft(id, edit);
    for (const network of networks) this.activate(id, number, network);
    return number;
  }

  /** Makes a version from another, by default what production serves or else the latest. Returns its number. */
  draft(id: string, edit: Edit = {}, from?: number): number {
    const asset = this.find(id);
    const base = getVersion(asset, from ?? this.activeVersion(id) ?? undefined);
    return addVersion(this.store, asset, { ...base, ...changesOf(this.store, asset, base, edit) }, this.#user).number;
  }

  /** Edits a draft in place. */
  edit(id: string, number: number, edit: Edit): void {
    const asset = this.find(id);
    const version = getVersion(asset, number);
    assertEditable(this.store, asset, version);
    saveVersion(this.store, version, changesOf(this.store, asset, version, edit), this.#user);
  }

  /** Returns the activation's id. */
  activate(id: string, version: number, network: Network = 'PRODUCTION', options: RolloutOptions = {}): string {
    return this.#start(id, { type: 'ACTIVATE', version, network }, options);
  }

  deactivate(id: string, network: Network = 'PRODUCTION', options: RolloutOptions = {}): string {
    const version = this.activeVersion(id, network) ?? this.latestVersion(id);
    return this.#start(id, { type: 'DEACTIVATE', version, network }, options);
  }

  cancel(id: string, activationId: string): void {
    const asset = this.find(id);
    cancelActivation(this.store, asset, byId(asset.activations, activationId));
  }

  /** Decides how the next activation through the API ends. Calls queue up. */
  nextActivation(outcome: Outcome): void {
    this.store.outcomes.push(outcome);
  }

  /** Ends now whatever is under way for a property or include, hung or not. */
  finishActivations(id: string, outcome: 'succeed' | 'fail' = 'succeed'): void {
    const { activations, bucket = [] } = this.find(id);
    const now = this.store.clock.now();
    for (const rollout of [...activations, ...bucket]) {
      if (isInProgress(rollout, now)) Object.assign(rollout, { outcome, endsAt: now });
    }
  }

  changeBucket(id: string, network: Network, { add = [], remove = [], durationMs = 0 }: BucketEdit): string {
    const request = { network, add: add.map(toHostnameInput), remove, note: '', notifyEmails: this.#contacts() };
    return changeBucket(this.store, this.find(id), request, durationMs).id;
  }

  createEdgeHostname(domain: string, options: Ownership & EdgeHostnameSettings = {}): string {
    const { ipVersionBehavior = 'IPV6_COMPLIANCE', useCases } = options;
    const owned = this.#own('ehn', options);
    this.store.edgeHostnames.push({ ...owned, domain: domain.toLowerCase(), ipVersionBehavior, useCases });
    return owned.id;
  }

  updateEdgeHostname(id: string, settings: EdgeHostnameSettings): void {
    Object.assign(byId(this.store.edgeHostnames, id), settings);
  }

  createCpCode(name: string, options: Ownership = {}): string {
    const owned = this.#own('cpc', options);
    this.store.cpCodes.push({ ...owned, name, createdAt: this.store.clock.now() });
    return owned.id;
  }

  renameCpCode(id: string, name: string): void {
    byId(this.store.cpCodes, id).name = name;
  }

  setCpCodeProduct(id: string, productId: string): void {
    Object.assign(byId(this.store.cpCodes, id), { productId });
  }

  /** Every version of it then names that product. */
  setProduct(id: string, productId: string): void {
    Object.assign(this.find(id), { productId });
  }

  /** Moves a property or include to another group. */
  move(id: string, groupId: string): void {
    this.find(id).groupId = byId(this.store.groups, groupId).id;
  }

  /** Deletes an edge hostname, or a property or include that is active nowhere. CP codes are for good. */
  delete(id: string): void {
    const items: Owned[] = id.startsWith('ehn_') ? this.store.edgeHostnames : this.store.assets;
    if (items === this.store.assets && NETWORKS.some((network) => this.activeVersion(id, network) !== null)) {
      throw new AkamaiError(500, 'property-deletion/still-active', `${id} must be deactivated first.`);
    }
    items.splice(items.indexOf(byId(items, id)), 1);
  }

  #own(
    prefix: string,
    { id = this.store.nextId(prefix), groupId = this.groupId, productId = 'prd_Fresca' }: Ownership,
  ): Owned {
    const group = byId(this.store.groups, groupId);
    return { id, groupId: group.id, contractId: group.contractId, productId };
  }

  #create(
    prefix: string,
    traits: Pick<Asset, 'kind' | 'includeType' | 'bucket'>,
    declaration: PropertyDeclaration,
  ): string {
    const { name, rules, hostnames = [], ruleFormat = 'v2025-02-18', note = '', activate = NETWORKS } = declaration;
    const { store } = this;
    if (store.assets.some((other) => other.name === name)) throw badRequest(`The name ${name} is taken.`);
    const content = {
      rules: acceptTree(store, rules),
      hostnames: acceptHostnames(store, hostnames.map(toHostnameInput)),
      ruleFormat,
      note,
    };
    const asset: Asset = {
      ...this.#own(prefix, declaration),
      ...traits,
      name,
      assetId: store.nextId('aid'),
      versions: [],
      activations: [],
    };
    addVersion(store, asset, content, this.#user);
    store.assets.push(asset);
    for (const network of activate) this.activate(asset.id, 1, network);
    return asset.id;
  }

  #start(
    id: string,
    what: Pick<Activation, 'type' | 'version' | 'network'>,
    { durationMs = 0, outcome = 'succeed', note = '' }: RolloutOptions,
  ): string {
    const asset = this.find(id);
    const request = { ...what, note, notifyEmails: this.#contacts(), isFastFallback: false };
    assertCanStart(this.store, asset, request);
    return startActivation(this.store, asset, request, durationMs, outcome).id;
  }

  #contacts(): string[] {
    return [`${this.#user.toLowerCase().replace(/\s+/g, '.')}@example.com`];
  }
}
