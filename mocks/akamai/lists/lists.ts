// What the Network Lists and Client Lists APIs hold, and what a person can do to it in Control Center.

import { AkamaiError } from '../errors.ts';
import { NETWORKS, type Network } from '../model.ts';
import { bare, CONTRACT_ID, GROUP_ID, type Store } from '../store.ts';

interface Details {
  name: string;
  type: string;
  contractId: string;
  groupId: number;
  readOnly: boolean;
}

export interface NetworkListContent extends Details {
  description?: string;
  list: string[];
}

export interface Item {
  value?: string;
  key?: string;
  values?: string[];
  username?: string;
  description?: string;
  tags?: string[];
  expirationDate?: string;
}

export interface ClientListContent extends Details {
  notes?: string;
  tags: string[];
  items: Item[];
}

export interface ListActivation<Content> {
  id: number;
  network: Network;
  version: number;
  content: Content;
  endsAt: number;
  outcome: 'ACTIVE' | 'FAILED' | 'DEACTIVATED';
}

export interface List<Content> {
  id: string;
  content: Content;
  version: number;
  updateDate: string;
  isDeleted: boolean;
  activations: ListActivation<Content>[];
}

interface Rules<Content> {
  /** As the types of its problems name it. */
  api: string;
  blank: Omit<Content, keyof Details>;
  makesVersion(before: Content, after: Content): boolean;
}

export class Lists<Content extends Details> {
  readonly #store: Store;
  readonly #rules: Rules<Content>;
  readonly #lists = new Map<string, List<Content>>();
  /** How the next activations end. */
  readonly outcomes: ListActivation<Content>['outcome'][] = [];

  constructor(store: Store, rules: Rules<Content>) {
    this.#store = store;
    this.#rules = rules;
  }

  error(status: number, slug: string, detail: string): AkamaiError {
    return new AkamaiError(status, `/${this.#rules.api}/error-types/${slug}`, detail);
  }

  all(): List<Content>[] {
    return [...this.#lists.values()].filter(({ isDeleted }) => !isDeleted);
  }

  /** It may be one that is deleted. */
  get(id: string): List<Content> {
    const list = this.#lists.get(id);
    if (!list) throw this.error(404, 'NOT-FOUND', `There is no list ${id}.`);
    return list;
  }

  create(given: Partial<Content> & { name: string }, networks: readonly Network[] = NETWORKS): string {
    const id = `${this.#nextNumber()}_${given.name.replace(/[^a-z\d]/gi, '').toUpperCase()}`;
    const details = { type: 'IP', contractId: bare(CONTRACT_ID), groupId: Number(bare(GROUP_ID)), readOnly: false };
    const content = { ...details, ...this.#rules.blank, ...given } as Content;
    this.#lists.set(id, { id, content, version: 1, updateDate: this.#date(), isDeleted: false, activations: [] });
    for (const network of networks) this.activate(id, network);
    return id;
  }

  /** Nothing is served differently until it is activated. */
  edit(id: string, edit: Partial<Content>): void {
    const list = this.get(id);
    const content = { ...list.content, ...edit };
    const version = list.version + Number(this.#rules.makesVersion(list.content, content));
    Object.assign(list, { content, version, updateDate: this.#date() });
  }

  /** Edits it, and activates that on both networks. */
  change(id: string, edit: Partial<Content>): void {
    this.edit(id, edit);
    for (const network of NETWORKS) this.activate(id, network);
  }

  activate(id: string, network: Network, takesMs = 0): ListActivation<Content> {
    const { version, content, activations } = this.get(id);
    const [endsAt, outcome] = [this.#store.clock.now() + takesMs, this.outcomes.shift() ?? 'ACTIVE'];
    const activation = { id: this.#nextNumber(), network, version, content, endsAt, outcome };
    activations.push(activation);
    return activation;
  }

  deactivate(id: string, network: Network): void {
    this.activate(id, network).outcome = 'DEACTIVATED';
  }

  delete(id: string): void {
    this.get(id).isDeleted = true;
  }

  latestOn(id: string, network: Network): ListActivation<Content> | undefined {
    return this.get(id).activations.findLast((one) => one.network === network);
  }

  statusOn(id: string, network: Network): string {
    const latest = this.latestOn(id, network);
    if (!latest) return 'INACTIVE';
    if (latest.endsAt > this.#store.clock.now()) return 'PENDING_ACTIVATION';
    return latest.outcome === 'ACTIVE' && latest.version < this.get(id).version ? 'MODIFIED' : latest.outcome;
  }

  /** What the edge goes by. */
  servedOn(id: string, network: Network): Content | undefined {
    const now = this.#store.clock.now();
    const ended = this.get(id).activations.filter((one) => one.network === network && one.endsAt <= now);
    const last = ended.findLast(({ outcome }) => outcome !== 'FAILED');
    return last?.outcome === 'ACTIVE' ? last.content : undefined;
  }

  #nextNumber(): number {
    return Number(this.#store.nextId('').slice(1));
  }

  #date(): string {
    return new Date(this.#store.clock.now()).toISOString().replace('Z', '+00:00');
  }
}

export function createNetworkLists(store: Store): Lists<NetworkListContent> {
  return new Lists<NetworkListContent>(store, { api: 'network-lists', blank: { list: [] }, makesVersion: () => true });
}

/** Notes, descriptions and tags make no new version. */
export function createClientLists(store: Store): Lists<ClientListContent> {
  const served = ({ items }: ClientListContent): string =>
    JSON.stringify(
      items.map(({ value, key, values, expirationDate }) => [value, key, values, expirationDate || '']).sort(),
    );
  return new Lists<ClientListContent>(store, {
    api: 'client-list',
    blank: { tags: [], items: [] },
    makesVersion: (before, after) => served(before) !== served(after),
  });
}
