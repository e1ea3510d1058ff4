import type { Input, Values } from './schema/fields.ts';
import type { Kind } from './schema/kinds.ts';

/** Everything an account holds. Plain data, so that a copy of it can answer stale reads. */
export interface AccountData {
  readonly services: Map<string, Service>;
  readonly configStores: Map<string, ConfigStore>;
  readonly domains: Map<string, Domain>;
  readonly records: Map<string, AccountRecord>;
  /** By domain, the service that last activated a version with it. */
  readonly lastHolders: Map<string, string>;
  readonly events: AuditEvent[];
}

/** The other way in which Fastly may behave, where no recording decides. */
export type Variant =
  | 'details without logs'
  | 'Compute details with dictionaries'
  | 'empty placement is stored'
  | 'empty format is filled in';

/** One call's view of the account: the data, the time, and who is acting. */
export interface Context {
  readonly variants: ReadonlySet<Variant>;
  readonly data: AccountData;
  /** In Fastly's format, to the second. */
  readonly now: string;
  readonly userId: string;
  readonly tokenId?: string;
  nextId(): string;
}

export interface Dated {
  readonly createdAt: string;
  updatedAt: string;
}

export interface Service extends Dated {
  readonly id: string;
  readonly type: 'vcl' | 'wasm';
  name: string;
  comment: string;
  paused: boolean;
  deletedAt: string | null;
  readonly versions: Version[];
  active: number | null;
  staged: number | null;
  /** The versions that have been active, oldest activation first. */
  readonly activations: number[];
  // Versionless content, by the id of the object that holds it. A rollback restores none of it.
  readonly dictionaries: Map<string, ItemTable>;
  readonly acls: Map<string, AclEntries>;
  readonly dynamicSnippets: Map<string, DynamicSnippet>;
  /** The configuration of each product that is on. */
  readonly products: Map<string, Values>;
}

export interface Version extends Dated, VersionContent {
  readonly number: number;
  locked: boolean;
  readonly isClone: boolean;
}

/** What a clone copies. Every part is replaced on change and never mutated, so versions can share parts. */
export interface VersionContent {
  comment: string;
  objects: Readonly<Partial<Record<Kind, readonly VersionObject[]>>>;
  memberships: readonly Membership[];
  settings: Values;
  imageOptimizer: Values | null;
  http3: Entry | null;
  package: Entry | null;
}

export interface Entry extends Readonly<Dated> {
  readonly id: string;
  readonly values: Values;
}

export interface VersionObject extends Entry {
  readonly name: string;
}

export interface Membership extends Readonly<Dated> {
  readonly director: string;
  readonly backend: string;
}

export interface Item extends Readonly<Dated> {
  readonly value: string;
}

/** The content of a dictionary or a config store. */
export interface ItemTable {
  items: ReadonlyMap<string, Item>;
  readonly writeOnly: boolean;
  updatedAt: string | null;
}

export interface ConfigStore extends ItemTable {
  readonly id: string;
  name: string;
  readonly createdAt: string;
}

/** A KV or secret store, a TLS subscription, an alert, or an object of the Next-Gen WAF. */
export interface AccountRecord extends Dated {
  readonly id: string;
  /** The path that lists it. */
  readonly collection: string;
  fields: Input;
}

export interface AclEntries {
  entries: ReadonlyMap<string, Entry>;
}

export interface DynamicSnippet extends Dated {
  content: string;
}

export interface Domain extends Dated {
  readonly id: string;
  readonly fqdn: string;
  serviceId: string | null;
  description: string | null;
}

export interface AuditEvent {
  readonly id: string;
  readonly type: string;
  readonly description: string;
  readonly metadata: object;
  readonly serviceId: string;
  readonly userId: string;
  readonly tokenId?: string;
  readonly createdAt: string;
}

export function datedNow({ now }: Context): Dated {
  return { createdAt: now, updatedAt: now };
}
