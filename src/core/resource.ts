import type { JsonObject } from './json.ts';
import type { Mark } from './mask.ts';
import type { Group, Path } from './value.ts';

/** One managed instance as a state holds it. Its attributes still have their secrets. */
export interface Instance {
  address: string;
  type: string;
  attributes: JsonObject;
  marks: Mark[];
}

/** An instance that a provider supports, in normal form and masked. */
export interface Resource {
  /** Provider, canonical kind and canonical id: it survives a rename and a move between states. */
  key: string;
  provider: string;
  kind: string;
  id: string;
  address: string;
  type: string;
  /** The name of the state that holds it. */
  stateName: string;
  fields: Group;
  /** What the state marks as sensitive. The live side is masked at the same paths. */
  secretPaths: Path[];
  /** Why its attributes could not be read, in which case `fields` is empty. */
  fault?: string;
}

/** Whether something is working on a state at the moment. */
export type StateLock = { status: 'free' } | { status: 'unknown' } | { status: 'held'; description: string };
