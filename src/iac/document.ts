import type { Change, Plan } from '../core/review/plan.ts';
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
  /** It may leave out resources that exist. */
  isPartial?: boolean;
  warnings: string[];
  secretsProvider?: SecretsProvider;
}
