import type { StateLock } from '../core/resource.ts';

/** One state as its source lists it, before anything is downloaded. */
export interface StateHandle {
  /** Shown to people, and unique among all sources. */
  name: string;
  /** Equal to an earlier one only if the content is the same. */
  version: string;
  lock: StateLock;
  read(): Promise<Uint8Array>;
}

/** Where states come from. Sources only read, and throw a `Failure` when they cannot. */
export interface Source {
  name: string;
  list(): Promise<StateHandle[]>;
}
