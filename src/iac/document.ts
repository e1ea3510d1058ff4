import type { PlanExtent } from '../core/reported/reported.ts';
import type { Action, Change, Plan } from '../core/review/plan.ts';
import type { JsonObject } from '../core/value/json.ts';
import type { Instance } from '../core/value/resource.ts';

/** With what a refusal calls each. */
export const FORMAT_NAMES = {
  'terraform-state-v3': 'a version 3 Terraform state',
  'terraform-state-v4': 'a version 4 Terraform state',
  'terraform-show-state': 'a state from `terraform show -json`',
  'terraform-plan': 'a Terraform plan',
  'opentofu-encrypted': 'an encrypted OpenTofu state',
  'pulumi-export': 'a Pulumi stack export',
  'pulumi-checkpoint': 'a Pulumi checkpoint',
  'pulumi-preview': 'a Pulumi preview',
};

export type Format = keyof typeof FORMAT_NAMES;

export interface StateInstance extends Instance {
  /** What a plan or a preview would make of it, with what is unknown until the apply left out or sealed. */
  after?: Pick<Instance, 'attributes' | 'marks'>;
  /** Present when `type` is a Pulumi token, and `attributes` are outputs under Pulumi's names. */
  pulumi?: { inputs: JsonObject; ignoreChanges: string[] };
}

/** How a Pulumi stack's secrets are encrypted. A preview holds none: it prints a placeholder for each. */
export interface SecretsProvider {
  type: string;
  salt?: string;
}

/** What a plan or a preview would do, with its secrets still in it. */
export interface Intentions extends Pick<Plan, 'madeAt' | 'stack' | 'caveats'> {
  changes: Change<StateInstance>[];
}

/** One resource as a plan saw it, with its secrets still in it. */
export interface PlanReading {
  address: string;
  type: string;
  movedFrom?: string;
  /** If the plan refreshed anything, it refreshed this. */
  isReached: boolean;
  /** What state held, where the refresh may have found something else. With no `live`, the object was gone. */
  stored?: StateInstance;
  live?: StateInstance;
  /** Absent where the plan does not say what the code asks. */
  action?: Action;
  planned?: StateInstance;
  /** The attributes that the code is known to set. */
  configured?: string[];
}

export interface Readings extends PlanExtent {
  readings: PlanReading[];
}

/** What a file holds, whatever wrote it. */
export interface StateDocument {
  format: Format;
  serial?: number;
  lineage?: string;
  /** When Pulumi wrote it. */
  writtenAt?: number;
  /** Current managed instances: no data sources and no deposed objects. For a plan, those it was made from. */
  instances: StateInstance[];
  /** What a plan or a preview lists, including what does not exist yet. */
  planned?: StateInstance[];
  /** Only a review asks for them. */
  intentions?(): Intentions;
  readings?(): Readings;
  /** It may leave out resources that exist. */
  isPartial?: boolean;
  warnings: string[];
  secretsProvider?: SecretsProvider;
}
