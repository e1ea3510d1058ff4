import type { Clock } from '../clock.ts';
import { type Failure, notFound } from './errors.ts';
import { type Address, isUnder, type Kind } from './ids.ts';
import type { Json } from './json.ts';
import { DEFAULT_SETTINGS, type Operation, type Resource, type Settings } from './model.ts';

export interface PlannedFailure extends Failure {
  /** Tested against the id as Terraform spells it. */
  readonly id: RegExp;
}

/** Everything that the simulated cloud holds. Ids match in any letter case. */
export class Store {
  readonly clock: Clock;
  readonly settings: Settings;
  readonly operations = new Map<string, Operation>();
  readonly running = new Set<Operation>();
  readonly plannedFailures: PlannedFailure[] = [];
  /** When each custom domain last left a route, by its id in lower case. */
  readonly unlinkedAt = new Map<string, number>();
  readonly #resources = new Map<string, Resource>();
  #serial = 0;

  constructor(clock: Clock, settings: Partial<Settings>) {
    this.clock = clock;
    this.settings = { ...DEFAULT_SETTINGS, ...settings };
  }

  find(id: string): Resource | undefined {
    return this.#resources.get(id.toLowerCase());
  }

  get({ id, parentId }: Address): Resource {
    const resource = this.find(id);
    if (!resource) throw notFound(parentId ? 'NotFound' : 'ResourceNotFound');
    return resource;
  }

  /** Everything at any depth under a scope, oldest first. */
  under(scope: string, kind?: Kind): Resource[] {
    return [...this.#resources.values()].filter((each) => (kind ?? each.kind) === each.kind && isUnder(each.id, scope));
  }

  set(resource: Resource): void {
    this.#resources.set(resource.id.toLowerCase(), resource);
  }

  setProperties(resource: Resource, properties: Json): void {
    this.set({ ...resource, body: { ...resource.body, properties: { ...resource.body.properties, ...properties } } });
  }

  /** Children go with their parent. */
  remove(id: string): void {
    for (const gone of [id, ...this.under(id).map((child) => child.id)]) this.#resources.delete(gone.toLowerCase());
  }

  /** Looks random, and is the same in every run. */
  nextHex(length: number): string {
    const word = (): string => (Math.imul(++this.#serial, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0');
    return Array.from({ length: Math.ceil(length / 8) }, word)
      .join('')
      .slice(0, length);
  }

  nextGuid(): string {
    return this.nextHex(32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
}
