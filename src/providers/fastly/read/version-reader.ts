import { explain, Failure } from '../../../core/failure.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import { type Group, group } from '../../../core/value/value.ts';
import type { FastlyClient, VersionRef } from '../api/client.ts';
import { type Platform, VERSION_TABLES } from '../fields/service.ts';
import type { KnownVersion, Shelf } from './locked-versions.ts';
import { readCore, readExtra } from './raw-version.ts';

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
  /** It is locked, and was read whole. */
  isKept: boolean;
  /** Why parts of `details` were left out. */
  faults: unknown[];
}

/** Reads one service's versions in normal form. */
export class VersionReader {
  readonly #options: Options;
  readonly #opened = new Map<number, Promise<OpenVersion>>();

  constructor(options: Options) {
    this.#options = options;
  }

  /**
   * What `details` holds, and the named fields that need a call each. A part that cannot be read fails it all, unless
   * `onFault` is given: that part is then left out.
   */
  async read(version: number, extraNames: readonly string[] = [], onFault?: (error: unknown) => void): Promise<Group> {
    const { client, service, platform, shelf } = this.#options;
    const ref = { service, version };
    const opening = this.#opened.get(version) ?? this.#open(ref);
    this.#opened.set(version, opening);
    const { known, isKept, faults } = await opening;
    const { core, extras } = known;

    const unread = extraNames.filter((name) => !extras[name]);
    const outcomes = await Promise.allSettled(
      unread.map(async (name) => {
        extras[name] = this.#normalise(await readExtra(client, ref, platform, name));
      }),
    );
    if (isKept && unread.some((name) => extras[name])) await shelf.put(version, known);
    for (const fault of [...faults, ...outcomes.flatMap((one) => (one.status === 'rejected' ? [one.reason] : []))]) {
      if (!onFault) throw fault;
      onFault(fault);
    }
    const parts = [core, ...extraNames.flatMap((name) => extras[name] ?? [])];
    return group(parts.flatMap(({ entries }) => Object.entries(entries)));
  }

  async #open(ref: VersionRef): Promise<OpenVersion> {
    const { client, shelf, platform, isAfresh } = this.#options;
    const kept = isAfresh ? undefined : await shelf.get(ref.version);
    if (kept) return { known: kept, isKept: true, faults: [] };
    const { locked, raw } = await readCore(client, ref, platform);
    const { core, faults } = this.#readableIn(raw, ref.version);
    const known = { core, extras: {} };
    const isKept = locked && faults.length === 0;
    if (isKept) await shelf.put(ref.version, known);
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
    const { platform, mask, shelf } = this.#options;
    return maskPaths(normalise(VERSION_TABLES[platform], raw, { side: 'live', mask }), shelf.secretPaths, mask);
  }
}
