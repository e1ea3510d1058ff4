import { fallBackOn } from '../../core/failure.ts';
import { MAX_STATE_BYTES, MEGABYTE, stateTooLarge } from '../../core/limits.ts';
import type { StateLock } from '../../core/value/resource.ts';
import { heldLock } from '../lock-record.ts';
import type { EarlierState } from '../source.ts';

/** An object as a listing shows it, before it is downloaded. */
export interface StoredObject {
  /** Its folders are separated by `/`, on every platform. */
  key: string;
  version: string;
  size: number;
  modifiedAt?: number;
  /** Where the lock is a property of the state itself. */
  lease?: StateLock;
  read(): Promise<Uint8Array>;
}

/** A bucket, a container or the file system. Every method throws a `Failure` when it cannot answer. */
export interface ObjectStore {
  nameOf(key: string): string;
  /** Every object whose key starts with `prefix`. */
  list(prefix: string): Promise<StoredObject[]>;
  /** Each Terraform backend locks in its own way. `listed` is the listing that showed the state, by key. */
  terraformLock(state: StoredObject, listed: ReadonlyMap<string, StoredObject>): Promise<StateLock>;
  /** What the object held before, newest first. */
  earlier(state: StoredObject): Promise<EarlierState[]>;
}

/** `envs` means the folder, and so not `envs-old`. */
export function asFolder(prefix = ''): string {
  return prefix === '' || prefix.endsWith('/') ? prefix : `${prefix}/`;
}

/** The lock that an object stands for. Its presence is the lock, so an unreadable one is still held. */
export async function lockHeldBy(record: StoredObject): Promise<StateLock> {
  const bytes = record.size > MEGABYTE ? undefined : await record.read().catch(fallBackOn(undefined));
  return heldLock(new TextDecoder().decode(bytes));
}

/** Counts as it reads, since the object may have grown after it was listed. */
export async function collect(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_STATE_BYTES) throw stateTooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
