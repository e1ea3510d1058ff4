import type { JsonObject } from '../../core/json.ts';
import { type Mask, maskPaths } from '../../core/mask.ts';
import { normalise } from '../../core/normalise.ts';
import { type Group, group } from '../../core/value.ts';
import { type Platform, VERSION_TABLES } from './fields/service.ts';
import type { KnownVersion, Shelf } from './locked-versions.ts';
import { readCore, readExtra } from './raw-version.ts';
import type { FastlyClient, VersionRef } from './rest/client.ts';

interface Options {
  client: FastlyClient;
  mask: Mask;
  service: string;
  platform: Platform;
  shelf: Shelf;
  /** Takes nothing from the shelf, and replaces what is on it. */
  isAfresh: boolean;
}

interface OpenVersion {
  known: KnownVersion;
  isLocked: boolean;
}

/** Reads one service's versions in normal form. */
export class VersionReader {
  readonly #options: Options;
  readonly #opened = new Map<number, Promise<OpenVersion>>();

  constructor(options: Options) {
    this.#options = options;
  }

  /** What `details` holds, and the named fields that need a call each. */
  async read(version: number, extraNames: readonly string[] = []): Promise<Group> {
    const { client, service, platform, shelf } = this.#options;
    const ref = { service, version };
    const opening = this.#opened.get(version) ?? this.#open(ref);
    this.#opened.set(version, opening);
    const { known, isLocked } = await opening;
    const { core, extras } = known;

    const unread = extraNames.filter((name) => !extras[name]);
    try {
      await Promise.all(
        unread.map(async (name) => {
          extras[name] = this.#normalise(await readExtra(client, ref, platform, name));
        }),
      );
    } finally {
      if (isLocked && unread.some((name) => extras[name])) await shelf.put(version, known);
    }
    const parts = [core, ...extraNames.flatMap((name) => extras[name] ?? [])];
    return group(parts.flatMap(({ entries }) => Object.entries(entries)));
  }

  async #open(ref: VersionRef): Promise<OpenVersion> {
    const { client, shelf, isAfresh } = this.#options;
    const kept = isAfresh ? undefined : await shelf.get(ref.version);
    if (kept) return { known: kept, isLocked: true };
    const { locked, raw } = await readCore(client, ref);
    const known = { core: this.#normalise(raw), extras: {} };
    if (locked) await shelf.put(ref.version, known);
    return { known, isLocked: locked };
  }

  #normalise(raw: JsonObject): Group {
    const { platform, mask, shelf } = this.#options;
    return maskPaths(normalise(VERSION_TABLES[platform], raw, { side: 'live', mask }), shelf.secretPaths, mask);
  }
}
