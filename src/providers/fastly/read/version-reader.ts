import { z } from 'zod';
import { oncePer } from '../../../core/collections.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { maskPaths } from '../../../core/secrets/mask.ts';
import { matchesGlob } from '../../../core/value/glob.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, isGroup, type Path, Value } from '../../../core/value/value.ts';
import type { StoredSlot } from '../../kit/read/cache.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { FastlyClient } from '../api/client.ts';
import { type Platform, VERSION_TABLES } from '../fields/service.ts';
import { hasField, platformOf } from '../kinds/index.ts';
import { extrasOf, readCore, readExtra } from './raw-version.ts';

/** The block and field of each value that findings and repairs need in clear. */
const NEEDED_IN_CLEAR = [
  ['backend', 'weight'],
  ['director', 'backends'],
  ['dictionary', 'dictionary_id'],
  ['dictionary', 'write_only'],
] as const;

const StoredGroup = z.custom<Group>((value) => isGroup(Value.safeParse(value).data));
const KnownVersion = z.object({ core: StoredGroup, extras: z.record(z.string(), StoredGroup) });
type KnownVersion = z.infer<typeof KnownVersion>;

interface OpenVersion {
  known: KnownVersion;
  /** It is locked, and was read whole. */
  isKept: boolean;
  /** Why parts of `details` were left out. */
  faults: unknown[];
}

/** Reads one service's versions in normal form. A locked one cannot change, so each of its parts is read once. */
export class VersionReader {
  readonly platform: Platform;
  readonly #context: ReadContext;
  readonly #client: FastlyClient;
  readonly #service: string;
  readonly #main: Resource | undefined;
  readonly #secretPaths: readonly Path[];
  readonly #kept: (name: string) => StoredSlot<KnownVersion>;
  readonly #opened = oncePer(String, (version: number) => this.#open(version));

  constructor(context: ReadContext, { id, resources }: ManagedService, platform: Platform) {
    const main = resources.find(platformOf);
    const isStored = main !== undefined && !main.fault && !main.secretPaths.some(hidesWhatIsNeeded);
    const secretPaths = isStored ? main.secretPaths : [];
    const tables = VERSION_TABLES[platform];
    this.#context = context;
    this.#client = new FastlyClient(context.http);
    this.#service = id;
    this.#main = main;
    this.platform = platform;
    this.#secretPaths = secretPaths;
    this.#kept = context.cache.versions(id, { schema: KnownVersion, tables, secretPaths, isStored });
  }

  /**
   * What `details` holds, and the named fields that need a call each. A part that cannot be read fails it all, unless
   * `onFault` is given: that part is then left out.
   */
  async read(version: number, extraNames: readonly string[] = [], onFault?: (error: unknown) => void): Promise<Group> {
    const ref = { service: this.#service, version };
    const { known, isKept, faults } = await this.#opened(version);
    const { core, extras } = known;

    const unread = extraNames.filter((name) => !extras[name]);
    const outcomes = await Promise.allSettled(
      unread.map(async (name) => {
        extras[name] = this.#normalise(await readExtra(this.#client, ref, this.platform, name));
      }),
    );
    if (isKept && unread.some((name) => extras[name])) await this.#kept(`v${version}`).set(known);
    for (const fault of [...faults, ...outcomes.flatMap((one) => (one.status === 'rejected' ? [one.reason] : []))]) {
      if (!onFault) throw fault;
      onFault(fault);
    }
    const parts = [core, ...extraNames.flatMap((name) => extras[name] ?? [])];
    return group(parts.flatMap(({ entries }) => Object.entries(entries)));
  }

  /** Every part that counts, masked wherever state is. */
  async readWhole(version: number): Promise<Group> {
    const content = await this.read(version, this.#main && everyExtra(this.#main, this.platform));
    return maskPaths(content, this.#main?.secretPaths ?? [], this.#context.mask);
  }

  async #open(version: number): Promise<OpenVersion> {
    const slot = this.#kept(`v${version}`);
    const kept = this.#context.isAfresh ? undefined : await slot.get();
    if (kept) return { known: kept, isKept: true, faults: [] };
    const { locked, raw } = await readCore(this.#client, { service: this.#service, version }, this.platform);
    const { core, faults } = this.#readableIn(raw, version);
    const known = { core, extras: {} };
    const isKept = locked && faults.length === 0;
    if (isKept) await slot.set(known);
    return { known, isKept, faults };
  }

  #readableIn(raw: JsonObject, version: number): { core: Group; faults: Failure[] } {
    const faults: Failure[] = [];
    const entries = Object.entries(raw).flatMap(([key, value]) => {
      try {
        return Object.entries(this.#normalise({ [key]: value }).entries);
      } catch (error) {
        faults.push(new Failure(`Fastly's details of v${version} could not all be read. ${explain(error)}`));
        return [];
      }
    });
    return { core: group(entries), faults };
  }

  #normalise(raw: JsonObject): Group {
    const { mask } = this.#context;
    return maskPaths(normalise(VERSION_TABLES[this.platform], raw, { side: 'live', mask }), this.#secretPaths, mask);
  }
}

/** Image optimizer settings count only where state has a block for them. */
export function everyExtra(resource: Resource, platform: Platform): string[] {
  return extrasOf(platform).filter((name) => name !== 'image_optimizer_default_settings' || hasField(resource, name));
}

/** A version could not be masked there, and so is not stored. */
function hidesWhatIsNeeded([block = '*', , field = '*']: Path): boolean {
  return NEEDED_IN_CLEAR.some((needed) => matchesGlob(block, needed[0]) && matchesGlob(field, needed[1]));
}
