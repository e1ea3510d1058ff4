/** What traffic gets, flattened to one value for each path. It comes from the simulator, never from the product. */
export type Served = Record<string, unknown>;

export interface Activation {
  content: Served;
  isStaging?: boolean;
  /** Its call cannot name a version, and activates whatever is latest when it arrives. */
  isOfLatest?: boolean;
}

/** What the suite needs to know of a CDN. A provider joins with one of these and its scenarios. */
export interface Cdn {
  name: string;
  simulator(world): { fetch(request: Request): Promise<Response> };
  /** For the built command, with the simulator at `url`. */
  environment(world, url: string): Record<string, string>;
  served(world): Served;
  /** Every activation so far, oldest first. */
  activations(world): Activation[];
  /** Someone else writes to what the request at `path` writes to, or activates a version of their own. */
  rival(world, path: string): void;
  /** Someone else edits the newest version, if it is still a draft. */
  editDraft?(world): void;
  /** Makes reads lag behind writes, where the simulator can. Otherwise earlier answers are replayed. */
  lagReads?(world, ms: number): void;
}

/** One kind of repair. */
export interface Scenario {
  name: string;
  cdn: Cdn;
  /** A world that has drifted. */
  createWorld(): Promise<object>;
  offer: string;
  /** The offer is run first, and the repair under test is its undo. */
  isUndo?: boolean;
  /** What happens between that repair and its undo. */
  meanwhile?(world): void;
  makesDraft?: boolean;
  /** Whether the simulator shows what the repair is for. It is what makes a clean run fit to be the measure. */
  isDone(world): boolean;
}

export function flatten(value: unknown, path = '', flat: Served = {}): Served {
  if (typeof value === 'object' && value !== null)
    for (const [key, inner] of Object.entries(value)) flatten(inner, `${path}/${key}`, flat);
  else if (value !== undefined) flat[path] = value;
  return flat;
}

export function pathsThatDiffer(a: Served, b: Served): string[] {
  return Object.keys({ ...a, ...b }).filter((path) => a[path] !== b[path]);
}
