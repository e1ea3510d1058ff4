import { type StateResource, stateDocument } from '../shared/state-document.ts';

/** A Terraform state in which each apply rewrites one service's resources and leaves the others as they were. */
export class StateFile {
  readonly name: string;
  readonly #lineage: string;
  readonly #resources = new Map<string, readonly StateResource[]>();
  #serial = 0;
  #text: string | undefined;

  constructor(name: string, lineage: string) {
    this.name = name;
    this.#lineage = lineage;
  }

  get text(): string {
    this.#text ??= stateDocument([...this.#resources.values()].flat(), {
      serial: this.#serial,
      lineage: this.#lineage,
    });
    return this.#text;
  }

  record(serviceId: string, resources: readonly StateResource[]): void {
    this.#resources.set(serviceId, resources);
    this.#serial++;
    this.#text = undefined;
  }
}
