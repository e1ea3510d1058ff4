import type { ArmId, Kind } from '../ids.ts';
import { isEnabled, type Part, type Profile, referencesOf } from '../profile.ts';

/** A profile that can be changed in place, and that finds a part's relatives without searching all of it. */
export class IndexedProfile {
  readonly #parts = new Map<string, Part>();
  readonly #lists = new Map<string, Set<Part>>();

  constructor(profile: Profile) {
    for (const part of profile.values()) this.set(part.id, part);
  }

  has({ key }: ArmId): boolean {
    return this.#parts.has(key);
  }

  /** Without a part, it deletes. */
  set({ key }: ArmId, part: Part | undefined): void {
    const old = this.#parts.get(key);
    if (old) for (const name of listsOf(old)) this.#lists.get(name)?.delete(old);
    this.#parts.delete(key);
    if (!part) return;
    this.#parts.set(key, part);
    for (const name of listsOf(part)) this.#lists.set(name, (this.#lists.get(name) ?? new Set<Part>()).add(part));
  }

  ofKind(kind: Kind): Part[] {
    return this.#list(kind);
  }

  childrenOf({ key }: ArmId): Part[] {
    return this.#list(`under ${key}`);
  }

  /** Those whose fields name it. */
  usersOf({ key }: ArmId): Part[] {
    return this.#list(`using ${key}`);
  }

  hasEnabledOrigin(originGroup: ArmId): boolean {
    return this.childrenOf(originGroup).some(isEnabled);
  }

  #list(name: string): Part[] {
    return [...(this.#lists.get(name) ?? [])];
  }
}

function listsOf(part: Part): string[] {
  return [part.id.kind, `under ${part.id.parent?.key}`, ...referencesOf(part).map(({ key }) => `using ${key}`)];
}
