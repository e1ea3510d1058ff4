import type { Mark } from '../secrets/mask.ts';
import type { JsonObject } from './json.ts';
import type { Group, Path } from './value.ts';

/** One managed instance as a state holds it. Its attributes still have their secrets. */
export interface Instance {
  address: string;
  type: string;
  attributes: JsonObject;
  marks: Mark[];
  /** Worth knowing about its record, such as that it is tainted. */
  notes?: string[];
  /** Why its record cannot be relied on. */
  fault?: string;
  sourcePosition?: string;
}

/** Takes the place, among an instance's attributes, of a value that cannot be opened. JSON cannot fake a class. */
export class Sealed {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** A value that a plan cannot know yet. */
export class UntilApply extends Sealed {
  constructor() {
    super('It is known only after the apply.');
  }
}

export interface Ignore {
  path: Path;
  reason: string;
  /** It is Terraform's `ignore_changes`, which sets differences apart and silences no finding. */
  isFromCode?: boolean;
}

/** What the code asks of a resource, in normal form and masked. */
export interface Declared {
  fields: Group;
  /** A refresh rewrites a stack's inputs, so only a plan or a preview speaks for the code as it is now. */
  source: 'plan' | 'preview' | 'inputs';
  /** When a source's plan or preview was written, unless it was stale by then. One that is handed in has none. */
  at?: number;
  /** State has moved since, perhaps by other code. */
  isOutdated?: boolean;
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
  /** Its name on the CDN, where another resource of its state has that. */
  name?: string;
  /** The name of the state that holds it. */
  stateName: string;
  fields: Group;
  declared?: Declared;
  /** What the state marks as sensitive. The live side is masked at the same paths. */
  secretPaths: Path[];
  /** Attributes that are set, that no table knows, and that may be live values. */
  unknownAttributes?: Path[];
  /** Paths that something else owns. Their segments are globs. */
  ignores: Ignore[];
  /** Worth knowing about its record in state, such as that it is tainted. */
  notes: string[];
  /** Where the code declares it, such as `index.ts:30`. */
  sourcePosition?: string;
  /** Why its attributes could not be read, in which case `fields` is empty. */
  fault?: string;
}

/** Whether something is working on a state at the moment. */
export type StateLock =
  { status: 'free' } | { status: 'unknown'; reason?: string } | { status: 'held'; description: string };
