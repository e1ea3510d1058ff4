// The product's rules hold on every CDN, so each scenario here is written once, in words that all of them share.
import { type TestOptions, test } from 'vitest';
import { akamai } from './cdns/akamai.ts';
import { frontDoor } from './cdns/azure.ts';
import { fastly } from './cdns/fastly.ts';

/** One live value, which someone changes in the CDN's console. It is served when `set` returns. */
interface Field<T> {
  path: string[];
  set(value: T): void;
  get(): T;
}

/** What a CDN adds to the world of `support/world.ts`. It has one service, whose state matches live. */
export interface CdnWorld {
  /** The service's name. */
  name: string;
  simulator: { fetch; faults; requests };
  /** What a refresh would write to state now. */
  resources(): object[];
  /** A further resource of the service, which `resources` leaves out and another state could hold. */
  part(): object;
  /** Adds that many services. Answers with their resources, and a way to change each in the console. */
  addServices(count: number): { resources: object[]; changeAll(): void };
  /** The calls that say nothing about whether a service is serving. */
  deepReads: RegExp;
  origin: Field<string>;
  /** Harmless at any value from 20 to 80, and at none of those to begin with. */
  setting: Field<number>;
  /** Sets `setting` in a version that has this note. Absent on a CDN without versions. */
  setWithNote?(value: number, note: string): void;
  /** An edit that raises a finding over its differences. `isWhole` until any of it is taken back. */
  damage: { rule: string; make(): void; isWhole(): boolean };
  /** Something small that only live has, once it is added. Adding it may write state, so that comes first. */
  extra: { add(): void; isThere(): boolean };
  /** Leaves state as an apply does that sets the origin and is refused by the CDN. */
  failApply(origin: string): void;
  /** Leaves another service, and state, as a first apply does that fails before anything is served. Answers with its id. */
  failFirstApply(): string;
  /** Deletes the service, as `terraform destroy` does. */
  destroy(): void;
  switchOff(): void;
  /** Serves again what state has. */
  switchOn(): void;
  isServing(): boolean;
}

export const CDNS = [fastly, akamai, frontDoor];

/** The scenario is given `createWorld`, which takes the engine's options, and the CDN's name. */
export function onEveryCdn(
  title: string,
  scenario: (createWorld, cdn: string) => Promise<void>,
  options: TestOptions = {},
) {
  for (const { name, createWorld } of CDNS) test(`${title}: ${name}`, options, () => scenario(createWorld, name));
}
