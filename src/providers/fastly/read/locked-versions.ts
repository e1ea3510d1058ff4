import { z } from 'zod';
import { once } from '../../../core/collections.ts';
import { matchesGlob } from '../../../core/value/glob.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, isGroup, type Path, Value } from '../../../core/value/value.ts';
import type { Archive } from '../../provider.ts';
import { type Platform, VERSION_TABLES } from '../fields/service.ts';

/** Enough for the served version, the one in state, and the look back through history. */
const VERSIONS_IN_MEMORY = 14;

/** Raise it when a version is read or normalised differently in a way that the field tables do not show. */
const FORMAT = 2;

const tablesShape = once(() =>
  contentHash(
    JSON.stringify(VERSION_TABLES, (_key, value: unknown) =>
      typeof value === 'function' || value instanceof RegExp ? String(value) : value,
    ),
  ),
);

/** The block and field of each value that findings and repairs need in clear. */
const NEEDED_IN_CLEAR = [
  ['backend', 'weight'],
  ['director', 'backends'],
  ['dictionary', 'dictionary_id'],
  ['dictionary', 'write_only'],
] as const;

const StoredGroup = z.custom<Group>((value) => isGroup(Value.safeParse(value).data));
const KnownVersion = z.object({ core: StoredGroup, extras: z.record(z.string(), StoredGroup) });
export type KnownVersion = z.infer<typeof KnownVersion>;

/** Where one service's locked versions are kept. Their content cannot change, so each part is read once. */
export interface Shelf {
  /** Where a version must be masked before it is put here, beyond what the field tables mask. */
  secretPaths: readonly Path[];
  get(version: number): Promise<KnownVersion | undefined>;
  put(version: number, known: KnownVersion): Promise<void>;
}

/** An account's locked versions: the latest used in memory, and all in the archive. */
export class LockedVersions {
  readonly #archive: Archive | undefined;
  readonly #recent = new Map<string, Map<string, KnownVersion>>();

  constructor(archive: Archive | undefined) {
    this.#archive = archive;
  }

  forget(service: string): void {
    this.#recent.delete(service);
  }

  /** `main` is the service's own resource, which says what is secret. */
  shelf(id: string, platform: Platform, main: Resource | undefined): Shelf {
    // What cannot be masked in full stays in memory.
    const isMaskable = main !== undefined && !main.fault && !main.secretPaths.some(hidesWhatIsNeeded);
    const [archive, secretPaths] = isMaskable ? [this.#archive, main.secretPaths] : [undefined, []];
    const form = contentHash([FORMAT, tablesShape(), platform, secretPaths.map((path) => JSON.stringify(path)).sort()]);
    const keyOf = (version: number): string => `v${version} ${form}`;
    const service = { provider: 'fastly', id };
    return {
      secretPaths,
      get: async (version) => {
        const key = keyOf(version);
        const known = this.#recent.get(id)?.get(key) ?? KnownVersion.safeParse(await archive?.get(service, key)).data;
        if (known) this.#remember(id, key, known);
        return known;
      },
      put: async (version, known) => {
        this.#remember(id, keyOf(version), known);
        await archive?.put(service, keyOf(version), known);
      },
    };
  }

  /** A map keeps insertion order, so its first key is the one used longest ago. */
  #remember(service: string, key: string, known: KnownVersion): void {
    const recent = this.#recent.get(service) ?? new Map<string, KnownVersion>();
    this.#recent.set(service, recent);
    recent.delete(key);
    recent.set(key, known);
    for (const old of [...recent.keys()].slice(0, -VERSIONS_IN_MEMORY)) recent.delete(old);
  }
}

function hidesWhatIsNeeded([block = '*', , field = '*']: Path): boolean {
  return NEEDED_IN_CLEAR.some((needed) => matchesGlob(block, needed[0]) && matchesGlob(field, needed[1]));
}
