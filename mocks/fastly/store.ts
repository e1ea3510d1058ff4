import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { Clock } from '../clock.ts';
import type { AccountData, Context, Variant } from './model.ts';

export interface Actor {
  readonly userId: string;
  readonly tokenId?: string;
}

/** Holds the account, and decides which moment of it a caller sees. */
export class Store {
  readonly data: AccountData = {
    services: new Map(),
    configStores: new Map(),
    domains: new Map(),
    records: new Map(),
    lastHolders: new Map(),
    events: [],
  };
  readonly variants = new Set<Variant>();
  readonly #clock: Clock;
  #idCount = 0;
  #readLagMs = 0;
  #cloneLagMs = 0;
  #eventLagMs = 0;
  /** The account as it was before each write that reads do not show yet, oldest first. */
  #past: { readonly until: number; readonly data: AccountData }[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  nextId(): string {
    return idFrom(`object ${this.#idCount++}`);
  }

  forWriting(actor: Actor): Context {
    if (this.#readLagMs > 0) {
      this.#past.push({ until: this.#clock.now() + this.#readLagMs, data: structuredClone(this.data) });
    }
    return this.#context(actor, this.data);
  }

  forReading(actor: Actor): Context {
    this.#past = this.#past.filter(({ until }) => until > this.#clock.now());
    const data = this.#past[0]?.data ?? this.data;
    if (this.#eventLagMs === 0) return this.#context(actor, data);
    const events = data.events.filter(({ createdAt }) => Date.parse(createdAt) + this.#eventLagMs <= this.#clock.now());
    return this.#context(actor, { ...data, events });
  }

  lagReads(ms: number): void {
    this.#readLagMs = ms;
    this.#past = [];
  }

  lagClones(ms: number): void {
    this.#cloneLagMs = ms;
  }

  lagEvents(ms: number): void {
    this.#eventLagMs = ms;
  }

  hasCloneAppeared(createdAt: string): boolean {
    return this.#cloneLagMs === 0 || Date.parse(createdAt) + this.#cloneLagMs <= this.#clock.now();
  }

  #context({ userId, tokenId }: Actor, data: AccountData): Context {
    return {
      variants: this.variants,
      data,
      userId,
      tokenId,
      now: timestamp(this.#clock.now()),
      nextId: () => this.nextId(),
    };
  }
}

const BASE_62 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** An id that looks like Fastly's and is the same on every run. */
export function idFrom(seed: string): string {
  return Array.from(sha256(utf8ToBytes(seed)).subarray(0, 22), (byte) => BASE_62[byte % 62]).join('');
}

export function timestamp(epochMs: number): string {
  return `${new Date(epochMs).toISOString().slice(0, 19)}Z`;
}
