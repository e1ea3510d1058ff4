import type { SecretRef } from '../core/secrets/secret-ref.ts';
import type { Clock } from '../core/time/clock.ts';
import type { StateLock } from '../core/value/resource.ts';

/** A state that the backend keeps from before the current one. */
export interface EarlierState {
  /** The backend's own name for it, such as a version id or a serial. */
  id: string;
  at?: number;
  read(): Promise<Uint8Array>;
}

/** One state as its source lists it, before anything is downloaded. */
export interface StateHandle {
  /** Shown to people and matched by globs. It is stable, and unique among all sources. */
  name: string;
  /** Equal to an earlier one only if the content is the same, so an unchanged state is not read again. */
  version: string;
  lock: StateLock;
  modifiedAt?: number;
  /** For a backend where `modifiedAt` would cost each listing a call. */
  askModifiedAt?(): Promise<number | undefined>;
  read(): Promise<Uint8Array>;
  /** Newest first, and no more than `limit`. Absent where the backend keeps none. */
  history?(limit: number): Promise<EarlierState[]>;
  /** Opens secrets that only the backend can, and answers with their JSON text by ciphertext. */
  decrypt?(ciphertexts: readonly string[]): Promise<Map<string, string>>;
}

/** Where states come from. Sources only read, and throw a `Failure` when they cannot. */
export interface Source {
  name: string;
  list(): Promise<StateHandle[]>;
}

/** What a source may use of the outside. */
export interface SourceContext {
  environment: Readonly<Record<string, string | undefined>>;
  fetch(request: Request): Promise<Response>;
  clock: Clock;
  /** Relative paths in the settings start here. */
  folder: string;
  /** Throws a `Failure` that names the variable or file when it is not there. */
  reveal(secret: SecretRef): string;
}
