// Files that people take for a state. Each is refused by name, with the command that makes the right one.
import { Failure } from '../core/failure.ts';
import { isObject, type JsonObject } from '../core/value/json.ts';
import { isKeyword } from './shape.ts';

const PULL = 'Run `terraform state pull` to get the state.';
const SHOW_PLAN = 'Run `terraform plan -out=FILE`, then `terraform show -json FILE`.';
const EXPORT = 'Run `pulumi stack export` or `pulumi preview --json`.';

const JSON_LOOK_ALIKES: readonly [test: (json: JsonObject) => boolean, refusal: string][] = [
  [having('ID', 'Operation', 'Who'), `The file is a Terraform lock record, not a state. ${PULL}`],
  [having('pid', 'hostname', 'timestamp'), `The file is a Pulumi lock record, not a state. ${EXPORT}`],
  [
    having('@level', '@module'),
    `The file is the log of \`plan -json\` or \`apply -json\`, which has no attribute values. ${SHOW_PLAN}`,
  ],
  [
    having('remote_plan_format', 'run_id'),
    'The file only points to a plan saved in HCP Terraform. Run `terraform show -json FILE`.',
  ],
  [having('format_version', 'provider_schemas'), `The file is the output of \`terraform providers schema\`. ${PULL}`],
  [
    (json) => Object.keys(json).some((key) => /^(prelude|resourcePre|resOutputs|diagnostic|summary)Event$/.test(key)),
    `The file is a stream of Pulumi engine events. ${EXPORT}`,
  ],
  [
    (json) => 'resourcePlans' in json || (isObject(json.plan) && 'resourcePlans' in json.plan),
    `The file is a saved Pulumi plan, which has no old values. ${EXPORT}`,
  ],
  [isOutputList, `The file is the output of \`terraform output -json\`, which has no resources. ${PULL}`],
  [
    (json) => isObject(json.resource) || isObject(json.terraform),
    `The file is Terraform configuration in JSON, not a state. ${PULL}`,
  ],
];

/** Plan text comes before HCL, which it quotes. */
const TEXT_LOOK_ALIKES: readonly [pattern: RegExp, refusal: string][] = [
  [
    /will perform the following actions|^Plan: \d+ to |^No changes\. /m,
    `The file is human-readable plan text. ${SHOW_PLAN}`,
  ],
  [
    /^# \S+:\r?\n(resource|data) "/m,
    'The file is the human-readable output of `terraform show`. Run `terraform show -json`.',
  ],
  [
    /^((resource|data|module|provider|variable|output) "[^\n]{1,300}|(terraform|locals|include|inputs =) )\{/m,
    `The file is HCL configuration, not a state. ${PULL}`,
  ],
  [/^(Previewing (update|refresh)|Updating|Refreshing) \(/m, `The file is Pulumi's human-readable output. ${EXPORT}`],
  [
    /^(runtime|encryptionsalt|secretsprovider):/m,
    `The file is a Pulumi project or stack settings file, not a state. ${EXPORT}`,
  ],
  [/^version https:\/\/git-lfs/, 'The file is a Git LFS pointer. Run `git lfs pull` to get its content.'],
  [
    /^\s*<(!doctype|html|\?xml)/i,
    'The file is HTML or XML, such as a sign-in page or an error. Check the address and credentials that it was fetched with.',
  ],
];

export function refuseJsonLookAlike(json: JsonObject): void {
  // The rest of a pointer is the backend's settings, which can hold credentials.
  if (isObject(json.backend) && 'type' in json.backend && !('resources' in json)) {
    const name = isKeyword(json.backend.type) ? ` (${json.backend.type})` : '';
    throw new Failure(`The file is .terraform/terraform.tfstate, which only names the backend${name}. ${PULL}`);
  }
  const found = JSON_LOOK_ALIKES.find(([test]) => test(json));
  if (found) throw new Failure(found[1]);
}

export function refuseTextLookAlike(text: string): void {
  const found = TEXT_LOOK_ALIKES.find(([pattern]) => pattern.test(text));
  if (found) throw new Failure(found[1]);
}

function having(...keys: string[]): (json: JsonObject) => boolean {
  return (json) => keys.every((key) => key in json);
}

function isOutputList(json: JsonObject): boolean {
  const outputs = Object.values(json);
  return (
    outputs.length > 0 && outputs.every((output) => isObject(output) && having('sensitive', 'type', 'value')(output))
  );
}
