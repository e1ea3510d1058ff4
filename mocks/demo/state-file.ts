import type { Clock } from '../clock.ts';
import { type StateResource, stateDocument } from '../shared/state-document.ts';

export interface Revision {
  readonly at: number;
  readonly text: string;
}

/** A Terraform state in which each apply rewrites one service's resources and leaves the others as they were. */
export class StateFile {
  readonly name: string;
  /** Newest first, as a backend with versioning keeps them. */
  readonly revisions: Revision[] = [];
  /** Who is applying it right now. */
  lockedBy?: string;
  readonly #lineage: string;
  readonly #clock: Clock;
  readonly #resources = new Map<string, readonly StateResource[]>();

  constructor(name: string, lineage: string, clock: Clock) {
    this.name = name;
    this.#lineage = lineage;
    this.#clock = clock;
  }

  resourcesOf(serviceId: string): readonly StateResource[] {
    return this.#resources.get(serviceId) ?? [];
  }

  record(serviceId: string, resources: readonly StateResource[]): void {
    this.#resources.set(serviceId, resources);
    const all = [...this.#resources.values()].flat();
    const header = { serial: this.revisions.length + 1, lineage: this.#lineage };
    let text: string | undefined;
    this.revisions.unshift({
      at: this.#clock.now(),
      // Most are never read.
      get text() {
        text ??= stateDocument(all, header);
        return text;
      },
    });
  }
}
