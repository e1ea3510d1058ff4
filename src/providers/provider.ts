// What the engine needs from a CDN. A new CDN is one folder that implements this, and one line in the registry.

import type { Capabilities } from '../core/capabilities.ts';
import type { Check } from '../core/check.ts';
import type { CodeStep } from '../core/code/code.ts';
import type { Keeping, KeepLive } from '../core/codegen/keeping.ts';
import type { Spelling } from '../core/codegen/spellings.ts';
import type { Finding } from '../core/diff/finding.ts';
import type { HostnameReading } from '../core/diff/hostnames.ts';
import type { ServiceRef, ServiceReport, Unmanaged } from '../core/diff/report.ts';
import type { VersionCheck } from '../core/diff/unapplied.ts';
import type { UnmanagedContents } from '../core/episode/contents.ts';
import type { ResourceChange, ServiceEvent } from '../core/episode/event.ts';
import type { FirstRelease } from '../core/episode/inherited.ts';
import type { Fact, Repair, RepairPlan } from '../core/repair/repair.ts';
import type { Answers, Done, Intent, Probe } from '../core/repair/step.ts';
import type { RuleResult } from '../core/review/hazard.ts';
import type { PlannedChange } from '../core/review/plan.ts';
import type { Mark, Mask } from '../core/secrets/mask.ts';
import type { Unmask } from '../core/secrets/secrets.ts';
import type { ServedReading } from '../core/served/served.ts';
import type { FieldTable } from '../core/value/fields.ts';
import type { JsonObject } from '../core/value/json.ts';
import type { NotLive } from '../core/value/not-live.ts';
import type { Instance, Resource } from '../core/value/resource.ts';
import type { RawAttribute } from '../core/value/unknown-attributes.ts';
import type { Path } from '../core/value/value.ts';
import type { Priority } from '../http/budget.ts';
import type { Transport } from '../http/gateway.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** How a provider reads an instance that it supports. */
export interface Recognised {
  /** The types of a resource that has its id and its name, where it has no name itself. */
  namedBy?: readonly string[];
  /** The same for every type name that this kind has had. */
  kind: string;
  /** Empty when the state does not have it. */
  id: string;
  table: FieldTable;
  attributes: JsonObject;
  /** The instance's marks, where `attributes` are not laid out as its own are. */
  marks?: Mark[];
  /** What the instance sets and `attributes` do not hold, where those were made from another form. */
  leftOut?: readonly RawAttribute[];
}

/** One key of a connection in the configuration. It stands in for a variable of the environment. */
export interface Setting {
  description: string;
  /** The first is the one that it sets. */
  variables: readonly [string, ...string[]];
  /** A secret is named by where it is, and a path is relative to the configuration file. */
  kind: 'secret' | 'text' | 'path';
  /** Giving it chooses an account, so the connection takes no other secret from the environment. */
  picksAccount?: boolean;
  /** It is no secret, but the environment's is as likely to be another account's. */
  isPerAccount?: boolean;
}

export interface BridgedType {
  type: string;
  table: FieldTable;
}

export interface EntraRequest {
  /** Where the tenant, the application and its secret or token file are named. */
  environment: Environment;
  scope: string;
  /** The sign-in host of a sovereign cloud. */
  authority?: string;
  allowsManagedIdentity: boolean;
}

export interface AccessToken {
  token: string;
  expiresAt: number;
}

/** Keeps what can never change, such as a locked version, across restarts. Whatever goes in must be masked in full. */
export interface Archive {
  get(service: ServiceRef, key: string): Promise<unknown>;
  put(service: ServiceRef, key: string, value: unknown): Promise<void>;
}

export interface ConnectionContext {
  /** The connection's name in the configuration. */
  name?: string;
  /** Absent for a single look, which stores nothing. */
  archive?: Archive;
  environment: Environment;
  transport: Transport;
  mask: Mask;
  /** A credentials file's text, or undefined if it is not there. A path may start with `~`. */
  readFile?(path: string): string | undefined;
  /** Signs in to Microsoft Entra, which takes Node. Throws a `Failure` that says what to set. */
  entraToken?(request: EntraRequest): Promise<AccessToken>;
}

export interface Provider {
  name: string;
  label: string;
  capabilities: Capabilities;
  /** The usual time from one scan to the next. */
  intervalMs: number;
  settings: Readonly<Record<string, Setting>>;
  /** Absent for a CDN that was added later. */
  firstRelease?: FirstRelease;
  recognise(instance: Instance): Recognised | undefined;
  /** The Terraform type that a Pulumi token is bridged from, and the table that its Pulumi names derive from. */
  bridged(token: string): BridgedType | undefined;
  /** The attributes that are no live values. Any other that no table knows is listed as not compared. */
  notLive: readonly NotLive[];
  /** Sorts resources into the units of the fleet, by each unit's id. */
  group(resources: readonly Resource[]): Map<string, Resource[]>;
  /** The table that a resource's fields follow. */
  tableOf(resource: Resource): FieldTable | undefined;
  /** The fields of its API's answers that neither its schemas nor its tables spell out. A support file may name them. */
  answerFields?(): readonly string[];
  keepLive: KeepLive;
  /** What `keepLive` says, as the smallest changes to Terraform code. */
  codeChanges(keeping: Keeping): Spelling[];
  /** Where Terraform code has a field, or the nearest thing above it. */
  codePath(resource: Resource, path: Path): CodeStep[];
  /** The fields that a place in Terraform code sets, as `ignore_changes` names one. */
  fieldPaths(resource: Resource, place: readonly (string | number)[]): Path[];
  /** Its fields that another resource among `all` sets. Ignoring one leaves it to that resource, and not to anybody. */
  overlaidFields?(resource: Resource, all: readonly Resource[]): string[];
  /** How to import an object. `neighbours` are the managed resources nearest to it. */
  importOf(object: Unmanaged, neighbours: readonly Resource[]): Importable | undefined;
  review: PlanRules;
  /** Left out, the CDN is read-only. */
  repair?: RepairPlanner;
  /** How the service's backends share its traffic, given what was read and the settled report. */
  pools?(live: unknown, settled: ServiceReport): ServiceReport['pools'];
  /** Whether reading another service may read this one too, as a property's does its includes. */
  isReadWithOthers?(service: ManagedService): boolean;
  /** Whether it is something that services share, and what ties it to others, from state alone. */
  tiesOf(service: ManagedService): Pick<ServiceReport, 'isShared' | 'ties'>;
  /** What can be said about a service from state alone. */
  describe(service: ManagedService): Pick<ServiceReport, 'name' | 'kind' | 'hostnames'>;
  /** Throws a `Failure` that names the variable to set when the credentials are missing or malformed. */
  connect(connection: ConnectionContext): Account;
}

/** What turns an instance into a resource. */
export type Recogniser = Pick<Provider, 'name' | 'recognise' | 'bridged'> & Partial<Pick<Provider, 'notLive'>>;

export interface Importable {
  type: string;
  /** Absent for a type that Pulumi lacks. */
  token?: string;
  id: string;
}

/** How a CDN's plans are reviewed. */
export interface PlanRules {
  /** What a plan would break, and what could not be checked. It reads nothing. */
  checkPlan(plan: PlanContext): RuleResult[];
  /** Whether an instance is this CDN's, be its type supported or not. */
  owns(instance: Instance): boolean;
  /** Reads a plan's `extras`. */
  extras?: Omit<Recogniser, 'name'>;
  /** Matches why a service is unknown when no credentials were given at all. */
  noCredentials: RegExp;
  /** The fields in which the plan's refresh can differ from state only because an earlier apply failed. */
  unappliedFields?(change: PlannedChange, live: ServiceReport | undefined): readonly string[];
  /** For something new: a stand-in for the existing object under which it is made, so that its service is read. */
  parentOf?(created: Resource): Resource | undefined;
}

export interface PlanContext {
  /** This CDN's, including what stays as it is. */
  changes: readonly PlannedChange[];
  /** Those, and what the states have and the plan does not mention, each with the action `none`. */
  all: readonly PlannedChange[];
  /** See `Plan`. They include what stays as it is. */
  extras: readonly PlannedChange[];
  /** Every address at which something changes, whatever its type. */
  changing: readonly string[];
  /** The settings of the connection that covers the plan. */
  environment: Environment;
  /** The service that a resource is part of, as it is now; or why that is not known. */
  liveOf(resource: Resource): Liveness;
}

export type Liveness = { report: ServiceReport; unavailable?: never } | { report?: never; unavailable: string };

export interface ManagedService {
  id: string;
  resources: Resource[];
  /** Findings that are still open, for those that outlive the evidence that raised them. */
  knownFindings: Finding[];
}

export interface Assessment {
  report: ServiceReport;
  /** Absent when nothing of them could be read, and for what serves nothing itself. */
  hostnames?: HostnameReading;
  /** What was read, which only the provider can look into. Absent when there was nothing to read, or reading failed. */
  live?: unknown;
  /** The same for people to read, masked. It lacks whatever was not read. */
  served?: ServedReading[];
  /** Where state names a frozen version, and something that a version holds differs. */
  versionCheck?: VersionCheck;
  /** What state means for a resource, where it names another version to serve than the one whose values it holds. */
  measure?: { resource: string; fields: Resource['fields'] };
  /** The live values that plans can rest on, to show what moved when a plan is no longer there. */
  facts?: Fact[];
  /** A change to production is on its way, so an apply may still be waiting for it. */
  isActivating?: boolean;
  /** Differs from the last one whenever the CDN may have recorded an event. It costs a quiet scan no call of its own. */
  historyStamp?: string;
  /** The rules whose findings come from reads of the whole account, which reading this service again does not repeat. */
  checkedRules?: readonly string[];
  /** Objects inside it that no state manages, and that only reading it reveals. */
  unmanaged?: Unmanaged[];
}

/** What was read, with the report once the engine has set aside what is accepted or ahead of state, and added what state absorbed. */
export interface Settled extends Pick<Assessment, 'report' | 'live' | 'versionCheck'> {
  resources: readonly Resource[];
}

/** `plannerOf` makes one from a CDN's `RepairDriver`. Only `undo` may read. */
export interface RepairPlanner {
  /** The repairs that are available, and why not for each difference that none can put back. It compiles no plan. */
  offers(settled: Settled): Pick<ServiceReport, 'offers' | 'unrepairable'>;
  /** Undefined when there is no such offer or alternative now. `selection` narrows an offer's `selectable`. */
  plan(settled: Settled, offer: string, selection?: readonly string[]): RepairPlan | undefined;
  /** The plan that takes a repair back. Undefined when the service is gone. */
  undo(settled: Settled, repair: Repair): Promise<RepairPlan | undefined>;
}

/** What a CDN has recorded about one service. */
export interface Records {
  /** Oldest first, and without their `changes`. Only what is served counts: drafts and staging have none. */
  events: ServiceEvent[];
  /** The versions that can be compared, newest first. */
  versions: string[];
  /** What could not be read and why, such as the authors. */
  notes: string[];
}

/** For a CDN that keeps its earlier versions. Both answer masked, and throw a `Failure` when they cannot read. */
export interface Versions {
  /** What changed from one version to another. */
  between(service: ManagedService, before: string, after: string, priority: Priority): Promise<ResourceChange[]>;
  /** The differences that the service's resources would have with this version served, in what a version holds. */
  against(service: ManagedService, version: string, priority: Priority): Promise<ResourceChange[]>;
  /** Who made the edits in a version, where the CDN says that apart from who activated it. */
  authorOf?(service: ManagedService, version: string, priority: Priority): Promise<string | undefined>;
}

export interface Inventory {
  /** Everything in the account, managed or not. */
  inventory: Unmanaged[];
  /** Why that is incomplete, if it is. */
  fault?: string;
}

/** What the fewest reads show of a service. */
export interface ServingCheck {
  /** Moves when those reads show that the service has changed. */
  stamp?: string;
  /** Present when it may not be serving. It has the critical findings, and need compare nothing. */
  report?: ServiceReport;
  /** Comes with `report`, where those reads show the hostnames too. */
  hostnames?: HostnameReading;
}

/** One look at an account. A failed read makes what it affects unknown, so nothing here throws a `Failure`. */
export interface AccountScan {
  /** About how many calls it takes when nothing has changed. */
  quietCalls: number;
  /** Where its answers are too large to ask for more often than this. */
  leastIntervalMs?: number;
  list(): Promise<Inventory>;
  /** Undefined for the CDN's main API. A family has its own budget, so its services wait in a line of their own. */
  familyOf?(service: ManagedService): string | undefined;
  /** Reads through the gateway's `servingReader`, so that it waits behind no other read. */
  checkServing(service: ManagedService): Promise<ServingCheck>;
  /** Goes on from what `checkServing` has read. */
  assess(service: ManagedService): Promise<Assessment>;
}

/** Carries out one repair's steps. */
export interface StepRunner {
  /** Throws `NoAnswer` when the outcome is unclear, `StepAsks` when it needs a person, and another `Failure` when nothing was changed. */
  send(intent: Intent, answers: Answers): Promise<Done>;
  /** Throws `StepRefused` when the step can never be done. */
  probe(intent: Intent): Promise<Probe>;
  /** Calls off what a step that `isCancellable` waits for. Its probe then throws `StepCancelled`. */
  cancel?(intent: Intent): Promise<void>;
}

export interface Account {
  scan(services: readonly ManagedService[], priority: Priority): AccountScan;
  /** Lists the account outside a scan. */
  list(fleet: readonly ManagedService[]): Promise<Inventory>;
  /** Reads one service without listing the account. `fleet` has the others, which it may depend on. */
  assess(service: ManagedService, priority: Priority, fleet: readonly ManagedService[]): Promise<Assessment>;
  /** For an account that keeps what it has read: as `assess`, but it reads everything again, and keeps that instead. */
  reread?(service: ManagedService, priority: Priority, fleet: readonly ManagedService[]): Promise<Assessment>;
  /** From `since` on, and the last activation or deactivation before it. Throws a `Failure` only when nothing can be said. */
  records?(service: ManagedService, since: number, priority: Priority): Promise<Records>;
  versions?: Versions;
  /** What the service holds that no state manages. Finding that takes no call. */
  contents?(service: ManagedService): UnmanagedContents[];
  /** What an unmanaged object holds that has resources of its own. It is kept for a few minutes. */
  importedWith?(object: Unmanaged): Promise<Inventory>;
  /** Tries the credentials against what the states expect. Throws a `Failure` when they do not work at all. */
  diagnose(services: readonly ManagedService[]): Promise<Check[]>;
  /** Why the repair credentials cannot write, where the CDN says so beforehand. */
  writeBlocker(): Promise<string | undefined>;
  stepRunner(unmask: Unmask): StepRunner;
}
