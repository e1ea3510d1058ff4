// Lists and texts that change without a version, and that state leaves to others: a dictionary's items, for one.

import type { FieldTable } from '../value/fields.ts';
import type { Resource } from '../value/resource.ts';
import type { Group } from '../value/value.ts';

export interface Container {
  /** The key of the resource that fills it, or would. */
  key: string;
  /** Such as `dictionary “flags”`. */
  label: string;
  /** That resource, or else the one that declares the container. Its masks and ignores apply. */
  owner: Resource;
  table: FieldTable;
}

export interface UnmanagedContents extends Container {
  /**
   * Undefined when it is gone. Given the last digest, it may answer with that alone. It takes only what scans leave
   * of the budget, and calls `onCall` for each request. Throws a `Failure` when unsure.
   */
  read(lastDigest: string | undefined, onCall: () => void): Promise<ContentsReading | undefined>;
}

export interface ContentsReading {
  /** Keyed, and the same for as long as the contents are. */
  digest: string;
  /** Masked by the rule. Absent where they are too many, or the CDN does not reveal them. */
  fields?: Group;
  /** Where the CDN says. */
  changedAt?: number;
}
