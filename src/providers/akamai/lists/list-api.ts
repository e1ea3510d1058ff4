// Network lists and client lists have an API each, and work alike: an edit changes the list's one latest version, and
// nothing at the edge until that is activated on a network.

import type { KeepLive } from '../../../core/codegen/keeping.ts';
import type { ResourceComparison } from '../../../core/diff/compare-resource.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { AllowedCall, Segments } from '../../../http/allow-list.ts';
import type { Answers } from '../../../http/error-rules.ts';
import type { Reader } from '../../../http/gateway.ts';
import type { KindTable } from '../../kit/kinds.ts';
import type { Network } from '../ids.ts';

export interface LiveList {
  id: string;
  name: string;
  /** A network list's sync point. */
  version: number;
  updatedAt?: string;
  status: Record<Network, string | undefined>;
  /** Akamai's own, or another account's. */
  isReadOnly: boolean;
  /** Under the `api` names of its table. A listing may come without them. */
  values?: JsonObject;
}

export type WholeList = LiveList & { values: JsonObject };

/** The latest one on a network. */
export interface ListActivation {
  activationId?: number;
  status: string;
  version?: number;
}

export interface ListCall {
  method: 'PUT' | 'POST';
  path: Segments;
}

export interface ListApi {
  title: string;
  /** That of the list's row in `kinds`. The other row is its activation. */
  kind: string;
  noun: string;
  kinds: KindTable;
  table: FieldTable;
  /** The field that holds its entries. */
  entries: string;
  /** The fields that a repair can set. */
  writable: readonly string[];
  allowList: readonly AllowedCall[];
  answers: Answers;
  keepLive?: KeepLive;
  /** Whether the provider can import an activation. */
  importsActivations?: boolean;

  path(id: string): Segments;
  all(http: Reader, withEntries: boolean): Promise<LiveList[]>;
  find(http: Reader, id: string): Promise<WholeList | undefined>;
  activationOn(http: Reader, id: string, network: Network): Promise<ListActivation>;
  /** The values of a version that has been activated, where the API keeps them. */
  valuesAt?(http: Reader, id: string, version: number): Promise<JsonObject>;

  compare(resource: Resource, values: JsonObject, reading: { mask: Mask; now: number }): ResourceComparison;
  /** The same resource, asking for just those entries that it puts on the list. */
  asWholeList?(resource: Resource): Resource;

  whyBlocked?(change: Change, resource: Resource): string | undefined;
  /** Whether the edge acts on it. */
  isServed(change: Change): boolean;
  /** Any other edit makes a new version too. */
  versionsEveryEdit: boolean;
  /** Changes that go to the same call are sent together. */
  callFor(id: string, change: Change): ListCall;
  bodyFor(changes: readonly Change[], live: WholeList): JsonObject;
  activationPath(id: string, network: Network): Segments;
  activationBody(network: Network): JsonObject;
}
