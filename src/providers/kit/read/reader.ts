// What a CDN supplies so that its accounts can be read, and what the kit gives it to do so.

import type { Check } from '../../../core/check.ts';
import type { Raised } from '../../../core/diff/outage.ts';
import type { ResourceReport, ServiceReport, Serving, Unmanaged } from '../../../core/diff/report.ts';
import type { ResourceChange } from '../../../core/episode/event.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { Clock } from '../../../core/time/clock.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Priority } from '../../../http/budget.ts';
import type { Answers } from '../../../http/error-rules.ts';
import type { Reader } from '../../../http/gateway.ts';
import type { AccountScan, Assessment, Environment, ManagedService, Records, ServingCheck } from '../../provider.ts';
import type { ReadCache } from './cache.ts';
import type { Scopes } from './scopes.ts';

/** For one pass over an account: a scan, a look at one service, or a read of its history. */
export interface ReadContext {
  /** A `service` is read for a person or a repair, and `reread` because bad news is to be confirmed. */
  purpose: 'scan' | 'service' | 'reread' | 'history';
  priority: Priority;
  /** What was kept is in doubt, so even a version that cannot change is read again. */
  isAfresh: boolean;
  /** All that the states have in this account, of the API that is being read. */
  fleet: readonly ManagedService[];
  /** The same, without the plain resources that have a row of their own. */
  services(): readonly ManagedService[];
  scopes(): Promise<Scopes>;
  http: Reader;
  /** For the few reads that tell whether a service is serving. In a scan they wait behind no others. */
  servingHttp: Reader;
  answers: Answers;
  /** The API's origin. */
  origin: string;
  label: string;
  environment: Environment;
  mask: Mask;
  clock: Clock;
  cache: ReadCache;
  /** Shares one read within this pass. */
  once<T>(key: string, read: () => Promise<T>): Promise<T>;
  /** For what can change unnoticed. A scan may get an earlier read that had the same `basis`. */
  inTurn<T>(key: string, basis: string, read: (http: Reader) => Promise<T>, http?: Reader): Promise<T>;
  /** Has the next `inTurn` read it again. */
  forget(key: string): void;
  /** Undefined unless its kind is plain. `stamp` is the service's, where a change to that may change it too. */
  comparePlain(resource: Resource, service: ManagedService, stamp?: string): Promise<ResourceReport> | undefined;
  /** Another service of the fleet, on which one depends. */
  assess(service: ManagedService): Promise<Assessment>;
}

export interface AccountReader<Live> extends ServiceReader<Live> {
  scanCost(): ScanCost;
  list(): Promise<Listing>;
}

/** `Live` is the object that a service is, as the API gives it. Whatever throws a `Failure` makes it unknown. */
export interface ServiceReader<Live> {
  /** Finds it in a list that the scan reads anyway. One that is not there is asked for with `read`. */
  listed(service: ManagedService): Promise<Live | undefined>;
  /** Undefined only when the CDN's own answer is that it does not exist. */
  read(service: ManagedService): Promise<Live | undefined>;
  /** Throws when the credentials may be another account's. Left out where the CDN's "not found" rules that out. */
  confirmAccount?(service: ManagedService): Promise<void>;
  absence(service: ManagedService): Promise<Absence>;
  /** False for what only other services serve, such as a shared policy. Default: true. */
  takesTraffic?(service: ManagedService): boolean;
  /** From the fewest reads, through `servingHttp`. Left out, nothing of this API takes traffic. */
  serving?(service: ManagedService, live: Live): Promise<ServingReading>;
  /** Its report must have each of the service's resources, in order. */
  compare(service: ManagedService, live: Live): Promise<Comparison>;
  /** What the CDN's own driver works from where only plain resources were read. */
  forRepairs?(service: ManagedService): unknown;
}

export type ScanCost = Pick<AccountScan, 'quietCalls' | 'leastIntervalMs'>;

export interface Listing {
  /** Everything in the account, managed or not. */
  items: Omit<Unmanaged, 'provider'>[];
  /** What can be told of those that are listed in a form that is not understood. */
  unread: { id?: string; name?: string }[];
  /** Why the account cannot be listed, or not whole. */
  fault?: string;
}

/** The kit adds what state says of the service. */
export interface Comparison extends Omit<Assessment, 'report'> {
  report: Pick<ServiceReport, 'serving' | 'resources'> & Partial<ServiceReport>;
}

/** How to say that a service is gone, and whatever else is still known of it. */
export interface Absence extends Partial<Comparison> {
  noun: string;
  /** Default: that the CDN no longer has it. */
  explanation?: string;
}

export interface ServingReading extends Omit<ServingCheck, 'report'> {
  serving: Serving;
  raised?: Raised[];
  /** It may be an outage, although no critical finding and no hostname says so yet. */
  isInDoubt?: boolean;
}

/** Each throws a `Failure` only when nothing can be said. Changes are masked. */
export interface History {
  /** From `since` on, and the last activation or deactivation before it. */
  records(context: ReadContext, service: ManagedService, since: number): Promise<Records>;
  /** For a CDN that keeps its earlier versions. See `Versions`. */
  versions?: {
    between(context: ReadContext, service: ManagedService, before: string, after: string): Promise<ResourceChange[]>;
    against(context: ReadContext, service: ManagedService, version: string): Promise<ResourceChange[]>;
    authorOf?(context: ReadContext, service: ManagedService, version: string): Promise<string | undefined>;
  };
}

/** Tries the credentials against what the states expect. Throws a `Failure` when they do not work at all. */
export type Diagnose = (context: ReadContext) => Promise<Check[]>;
