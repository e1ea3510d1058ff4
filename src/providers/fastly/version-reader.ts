import type { JsonObject } from '../../core/json.ts';
import type { Mask } from '../../core/mask.ts';
import { normalise } from '../../core/normalise.ts';
import { type Group, group } from '../../core/value.ts';
import { type Platform, VERSION_TABLES } from './fields/service.ts';
import { readCore, readExtra } from './raw-version.ts';
import type { FastlyClient, VersionRef } from './rest/client.ts';

/** Enough for the served version, the one in state, and the look back through history. */
const VERSIONS_KEPT = 14;

interface KnownVersion {
  core: Group;
  extras: Map<string, Group>;
}

/** One service's locked versions, masked. Their content cannot change, so each part is read once. */
export type LockedVersions = Map<number, KnownVersion>;

/** Reads one service's versions in normal form. */
export class VersionReader {
  readonly #client: FastlyClient;
  readonly #mask: Mask;
  readonly #service: string;
  readonly #platform: Platform;
  readonly #locked: LockedVersions;
  readonly #reading = new Map<number, Promise<KnownVersion>>();

  constructor(options: {
    client: FastlyClient;
    mask: Mask;
    service: string;
    platform: Platform;
    locked: LockedVersions;
  }) {
    this.#client = options.client;
    this.#mask = options.mask;
    this.#service = options.service;
    this.#platform = options.platform;
    this.#locked = options.locked;
  }

  /** What `details` holds, and the named fields that need a call each. */
  async read(version: number, extraNames: readonly string[] = []): Promise<Group> {
    const ref = { service: this.#service, version };
    const reading = this.#reading.get(version) ?? this.#readCore(ref);
    this.#reading.set(version, reading);
    const { core, extras } = await reading;
    const wanted = await Promise.all(
      extraNames.map(async (name) => {
        const extra = extras.get(name) ?? this.#normalise(await readExtra(this.#client, ref, this.#platform, name));
        extras.set(name, extra);
        return extra;
      }),
    );
    return group([core, ...wanted].flatMap(({ entries }) => Object.entries(entries)));
  }

  async #readCore(ref: VersionRef): Promise<KnownVersion> {
    const remembered = this.#locked.get(ref.version);
    if (remembered) return this.#remember(ref.version, remembered);
    const { locked, raw } = await readCore(this.#client, ref);
    const known = { core: this.#normalise(raw), extras: new Map<string, Group>() };
    return locked ? this.#remember(ref.version, known) : known;
  }

  /** A map keeps insertion order, so its first key is the one used longest ago. */
  #remember(version: number, known: KnownVersion): KnownVersion {
    this.#locked.delete(version);
    this.#locked.set(version, known);
    for (const old of [...this.#locked.keys()].slice(0, -VERSIONS_KEPT)) this.#locked.delete(old);
    return known;
  }

  #normalise(raw: JsonObject): Group {
    return normalise(VERSION_TABLES[this.#platform], raw, { side: 'live', mask: this.#mask });
  }
}
