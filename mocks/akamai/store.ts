import type { Clock } from '../clock.ts';
import { notFound } from './errors.ts';
import type { Asset, CpCode, EdgeHostname, Group, Outcome, Submission } from './model.ts';

export const ACCOUNT_ID = 'act_1-SIMUL8';
export const CONTRACT_ID = 'ctr_C-1SIM42';
export const GROUP_ID = 'grp_20100';

export interface Settings {
  /** How long an activation or a change of bucket hostnames takes. */
  activationMs: number;
  /** Whether a production activation through the API needs a compliance record. */
  demandsComplianceRecord: boolean;
  /** How long an include's activation is validated for, after its request has been answered. */
  includeValidationMs: number;
  /** The specification lists an include's activations by a UUID, and the SDK's samples by an `atv_` id. */
  includeActivationIds: 'uuid' | 'atv';
  /** The answer for a property or include that is deleted or in another group. Both have been reported. */
  absentStatus: 403 | 404;
  /** Whether reading the hostnames of a version that has none answers 500, as Akamai's known issues say. */
  failsOnNoHostnames: boolean;
  /** Whether an activation says that it was a fast fallback. The SDK has the field, and the specification does not. */
  showsFastFallback: boolean;
  /** Where a page of hostname activations has its `nextLink`. The specification allows both. */
  nextLinkOfChanges: 'in-list' | 'at-top';
  /** Texts of warnings that every tree gets, besides those it earns. */
  warnings: readonly string[];
  /** For a request without `PAPI-Use-Prefixes`. */
  usePrefixes: boolean;
  /** The default and largest page of active hostnames. */
  hostnamesPerPage: number;
  requestsPerMinute: number;
  burst: number;
  activationsPerDay: number;
  elementsPerProperty: number;
  nestedRules: number;
}

const DEFAULTS: Settings = {
  activationMs: 180_000,
  demandsComplianceRecord: false,
  includeValidationMs: 0,
  includeActivationIds: 'uuid',
  absentStatus: 404,
  failsOnNoHostnames: false,
  showsFastFallback: false,
  nextLinkOfChanges: 'at-top',
  warnings: [],
  usePrefixes: true,
  hostnamesPerPage: 500,
  requestsPerMinute: 100,
  burst: 1000,
  activationsPerDay: 100,
  elementsPerProperty: 1500,
  nestedRules: 6,
};

/** Everything one account holds. */
export class Store {
  readonly clock: Clock;
  readonly settings: Settings;
  readonly groups: Group[] = [{ id: GROUP_ID, name: 'Delivery', contractId: CONTRACT_ID }];
  readonly assets: Asset[] = [];
  readonly edgeHostnames: EdgeHostname[] = [];
  readonly cpCodes: CpCode[] = [];
  readonly submissions: Submission[] = [];
  /** How the next activations through the API end. */
  readonly outcomes: Outcome[] = [];
  #serial = 0;

  constructor(clock: Clock, settings: Partial<Settings>) {
    this.clock = clock;
    this.settings = { ...DEFAULTS, ...settings };
  }

  /** Ids count up, so that the same operations give the same account on every run. */
  nextId(prefix: string): string {
    return `${prefix}_${700_000 + ++this.#serial}`;
  }

  nextEtag(): string {
    return digest(this.nextId('etag'));
  }
}

/** Sixteen hex digits that stand for a text. Not a secure hash. */
export function digest(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}

export function bare(id: string): string {
  return id.replace(/^(act|ctr|grp|prp|inc|prd|atv|ehn|cpc|aid)_/, '');
}

/** The API takes an id with or without its prefix. */
export function hasId(actual: string, given: string): boolean {
  return actual === given || bare(actual) === given;
}

export function byId<T extends { readonly id: string }>(items: readonly T[], id: string): T {
  const item = items.find((candidate) => hasId(candidate.id, id));
  if (!item) throw notFound(id);
  return item;
}
