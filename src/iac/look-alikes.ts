// Files that people take for a state or a plan. Each is refused by name, with the command that makes the right one.
import { Failure } from '../core/failure.ts';
import { isObject, type JsonObject } from '../core/value/json.ts';
import { isKeyword } from './shape.ts';
import { A_PLAN, type Wanted } from './wanted.ts';

const jsonLookAlikes = ({
  noun,
  terraform,
  pulumi,
}: Wanted): [test: (json: JsonObject) => boolean, refusal: string][] => [
  [having('ID', 'Operation', 'Who'), `The file is a Terraform lock record, not a ${noun}. ${terraform}`],
  [having('pid', 'hostname', 'timestamp'), `The file is a Pulumi lock record, not a ${noun}. ${pulumi}`],
  [
    having('@level', '@module'),
    `The file is the log of \`plan -json\` or \`apply -json\`, which has no attribute values. ${A_PLAN.terraform}`,
  ],
  [
    having('remote_plan_format', 'run_id'),
    'The file only points to a plan saved in HCP Terraform. Run `terraform show -json FILE`.',
  ],
  [
    having('format_version', 'provider_schemas'),
    `The file is the output of \`terraform providers schema\`. ${terraform}`,
  ],
  [
    (json) => Object.keys(json).some((key) => /^(prelude|resourcePre|resOutputs|diagnostic|summary)Event$/.test(key)),
    `The file is a stream of Pulumi engine events. ${pulumi}`,
  ],
  [
    (json) => 'resourcePlans' in json || (isObject(json.plan) && 'resourcePlans' in json.plan),
    `The file is a saved Pulumi plan, which has no old values. ${pulumi}`,
  ],
  [isOutputList, `The file is the output of \`terraform output -json\`, which has no resources. ${terraform}`],
  [
    (json) => isObject(json.resource) || isObject(json.terraform),
    `The file is Terraform configuration in JSON, not a ${noun}. ${terraform}`,
  ],
];

/** Plan text comes before HCL, which it quotes. */
const textLookAlikes = ({ noun, terraform, pulumi }: Wanted): [pattern: RegExp, refusal: string][] => [
  [
    /will perform the following actions|^Plan: \d+ to |^No changes\. /m,
    `The file is human-readable plan text. ${A_PLAN.terraform}`,
  ],
  [
    /^# \S+:\r?\n(resource|data) "/m,
    'The file is the human-readable output of `terraform show`. Run `terraform show -json`.',
  ],
  [
    /^((resource|data|module|provider|variable|output) "[^\n]{1,300}|(terraform|locals|include|inputs =) )\{/m,
    `The file is HCL configuration, not a ${noun}. ${terraform}`,
  ],
  [/^(Previewing (update|refresh)|Updating|Refreshing) \(/m, `The file is Pulumi's human-readable output. ${pulumi}`],
  [
    /^(runtime|encryptionsalt|secretsprovider):/m,
    `The file is a Pulumi project or stack settings file, not a ${noun}. ${pulumi}`,
  ],
  [/^version https:\/\/git-lfs/, 'The file is a Git LFS pointer. Run `git lfs pull` to get its content.'],
  [
    /^\s*<(!doctype|html|\?xml)/i,
    'The file is HTML or XML, such as a sign-in page or an error. Check the address and credentials that it was fetched with.',
  ],
];

export function refuseJsonLookAlike(json: JsonObject, wanted: Wanted): void {
  // The rest of a pointer is the backend's settings, which can hold credentials.
  if (isObject(json.backend) && 'type' in json.backend && !('resources' in json)) {
    const name = isKeyword(json.backend.type) ? ` (${json.backend.type})` : '';
    throw new Failure(
      `The file is .terraform/terraform.tfstate, which only names the backend${name}. ${wanted.terraform}`,
    );
  }
  const found = jsonLookAlikes(wanted).find(([test]) => test(json));
  if (found) throw new Failure(found[1]);
}

export function refuseTextLookAlike(text: string, wanted: Wanted): void {
  const found = textLookAlikes(wanted).find(([pattern]) => pattern.test(text));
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
