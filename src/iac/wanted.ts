/** What the reader of a file needs, so that a refusal names the command that makes it. */
export interface Wanted {
  noun: 'state' | 'plan';
  /** Each is a whole sentence. */
  terraform: string;
  pulumi: string;
  either: string;
}

export const A_STATE: Wanted = {
  noun: 'state',
  terraform: 'Run `terraform state pull` to get the state.',
  pulumi: 'Run `pulumi stack export` or `pulumi preview --json`.',
  either: 'Make one with `terraform state pull` or `pulumi stack export`.',
};

export const A_PLAN: Wanted = {
  noun: 'plan',
  terraform: 'Run `terraform plan -out=FILE`, then `terraform show -json FILE`.',
  pulumi: 'Run `pulumi preview --json`.',
  either: 'Make one with `terraform plan -out=tfplan && terraform show -json tfplan`, or `pulumi preview --json`.',
};
