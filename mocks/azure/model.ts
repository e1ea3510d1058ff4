import type { Failure } from './errors.ts';
import type { Address } from './ids.ts';
import type { Json } from './json.ts';

/** A resource as a GET returns it. */
export interface ArmResource extends Json {
  readonly id: string;
  readonly type: string;
  readonly name: string;
  readonly properties: Json;
}

export interface Resource extends Address {
  /** Replaced on every change, never edited. */
  readonly body: ArmResource;
}

export interface Operation {
  readonly id: string;
  /** As it was written, or as it was when it was deleted. */
  readonly target: Resource;
  readonly action: 'write' | 'delete';
  readonly caller: string;
  readonly startedAt: number;
  readonly endsAt: number;
  /** What a failed write goes back to. */
  readonly previous: Resource | undefined;
  /** Decided when the operation is accepted, and told when it ends. */
  readonly failure: Failure | undefined;
  status: 'InProgress' | 'Succeeded' | 'Failed';
}

export type ValidationState =
  | 'Unknown'
  | 'Submitting'
  | 'Pending'
  | 'Approved'
  | 'Rejected'
  | 'TimedOut'
  | 'PendingRevalidation'
  | 'RefreshingValidationToken'
  | 'InternalError';

export interface Settings {
  /** How long a long-running operation takes. At 0 it has ended by the first poll. */
  operationMs: number;
  /** Every write ends at once and names no operation, as a few always do. */
  synchronous: boolean;
  /** For how long after a route lets go of a domain its deletion is accepted and then fails. */
  partnersMs: number;
  /** How long a row takes to appear in the activity log. */
  activityLagMs: number;
  /** Whether a PUT leaves alone the properties that its API version lacks. Otherwise it erases them. */
  keepsNewerProperties: boolean;
  /** Whether a PUT of a route with `customDomains: []` unlinks its domains, as one without the key does. */
  emptyListUnlinks: boolean;
  pageSize: number;
  /** How many reads and writes each window allows. */
  readLimit: number;
  writeLimit: number;
  limitWindowMs: number;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  operationMs: 10_000,
  synchronous: false,
  partnersMs: 0,
  activityLagMs: 120_000,
  keepsNewerProperties: false,
  emptyListUnlinks: false,
  pageSize: 100,
  readLimit: Number.POSITIVE_INFINITY,
  writeLimit: Number.POSITIVE_INFINITY,
  limitWindowMs: 300_000,
};
