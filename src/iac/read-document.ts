import { Failure } from '../core/failure.ts';
import { formOf } from '../core/file-form.ts';
import { isPlanFormat } from '../core/review/plan.ts';
import { count } from '../core/text/words.ts';
import type { JsonObject } from '../core/value/json.ts';
import { textOf, type Zstd } from './bytes.ts';
import { FORMAT_NAMES, type Format, type StateDocument } from './document.ts';
import { FETCH_AGAIN, objectsIn, withoutDecoration } from './json-text.ts';
import { refuseJsonLookAlike, refuseTextLookAlike } from './look-alikes.ts';
import { readPreview } from './pulumi/preview.ts';
import { readCheckpoint, readExport } from './pulumi/stack.ts';
import { decryptState } from './terraform/encryption.ts';
import { readPlan } from './terraform/plan.ts';
import { readShownState } from './terraform/show.ts';
import { readStateV3 } from './terraform/state-v3.ts';
import { readStateV4 } from './terraform/state-v4.ts';
import { Unfinished } from './unfinished.ts';
import { A_PLAN, A_STATE, type Wanted } from './wanted.ts';

export interface ReadOptions {
  /** For OpenTofu's state encryption. */
  passphrase?: string;
  zstd?: Zstd;
  /** Where a state is wanted, a plan will do too. */
  wanted?: Wanted;
}

const READERS: Record<Exclude<Format, 'opentofu-encrypted'>, (json: JsonObject) => StateDocument> = {
  'terraform-state-v3': readStateV3,
  'terraform-state-v4': readStateV4,
  'terraform-show-state': readShownState,
  'terraform-plan': readPlan,
  'pulumi-export': readExport,
  'pulumi-checkpoint': readCheckpoint,
  'pulumi-preview': readPreview,
};

/** Recognises a file by its content, never by its name. */
export async function readDocument(
  bytes: Uint8Array,
  { passphrase, zstd, wanted = A_STATE }: ReadOptions = {},
): Promise<StateDocument> {
  const { format, json } = soleDocument(await textOf(bytes, zstd, wanted), wanted);
  if (wanted === A_PLAN) requirePlan(format);
  if (format !== 'opentofu-encrypted') return READERS[format](json);
  const plain = soleDocument(await textOf(await decryptState(json, passphrase)), wanted);
  return { ...readStateV4(plain.json), format };
}

function requirePlan(format: Format): void {
  if (isPlanFormat(format)) return;
  // A saved plan is encrypted in the same envelope as a state.
  if (format === 'opentofu-encrypted')
    throw new Failure('OpenTofu encrypted the file. Run `tofu plan -out=FILE`, then `tofu show -json FILE`.');
  throw new Failure(`The file is a state, not a plan: it is ${FORMAT_NAMES[format]}. ${A_PLAN.either}`);
}

interface Found {
  format: Format;
  json: JsonObject;
}

function soleDocument(raw: string, wanted: Wanted): Found {
  const text = withoutDecoration(raw);
  if (!/[^\s\0]/.test(text))
    throw new Unfinished(`The file is empty. If it is being written, try again; otherwise ${FETCH_AGAIN}.`);
  let found: Found | undefined;
  let other: JsonObject | undefined;
  try {
    for (const json of objectsIn(text)) {
      other ??= json;
      const format = formatOf(json, wanted);
      if (format && found) throw severalDocuments();
      if (format) found = { format, json };
    }
  } catch (error) {
    // HCL and plan text can hold lines that look like the start of JSON.
    if (!found && !/^\s*\{/.test(text)) refuseTextLookAlike(text, wanted);
    throw error;
  }
  if (found) return found;
  refuseTextLookAlike(text, wanted);
  const what = other
    ? `is JSON, but not a state or plan of Terraform, OpenTofu or Pulumi: ${outlineOf(other)}`
    : `is not a JSON ${wanted.noun}: it is ${formOf(new TextEncoder().encode(text.slice(0, 4096)))}`;
  throw new Failure(`The file ${what}. ${wanted.either}`);
}

/** Only keys that are plain words, since in some files the keys are secrets. */
function outlineOf(json: JsonObject): string {
  const keys = Object.keys(json);
  const plain = keys.filter((key) => /^[a-z]{1,16}([A-Z_][a-z]{1,16}){0,2}$/.test(key)).slice(0, 5);
  return `it is an object with ${count(keys.length, 'key')}${plain.length > 0 ? `, such as ${plain.join(', ')}` : ''}`;
}

/** Undefined for JSON of no known kind, such as a line of a structured log. */
function formatOf(json: JsonObject, wanted: Wanted): Format | undefined {
  refuseJsonLookAlike(json, wanted);
  const has = (...keys: string[]): boolean => keys.some((key) => key in json);
  if (has('encrypted_data') && has('encryption_version')) return 'opentofu-encrypted';
  if (has('deployment') && has('version')) return 'pulumi-export';
  if (has('checkpoint', 'latest')) return 'pulumi-checkpoint';
  if (has('steps', 'changeSummary')) return 'pulumi-preview';
  if (has('format_version'))
    return has('planned_values', 'resource_changes', 'prior_state') ? 'terraform-plan' : 'terraform-show-state';
  if (typeof json.version !== 'number' || !has('resources', 'modules', 'lineage')) return undefined;
  if (json.version === 4) return 'terraform-state-v4';
  if (json.version === 3) return 'terraform-state-v3';
  if (wanted === A_PLAN) throw new Failure(`The file is a state, not a plan. ${wanted.either}`);
  throw new Failure(
    `The file is a version ${json.version} Terraform state, and Driftline reads versions 3 and 4. Refresh an older one with Terraform 0.11; for a newer one, use \`terraform show -json\`.`,
  );
}

function severalDocuments(): Failure {
  return new Failure(
    "The file holds several JSON documents, as the output of `terragrunt run-all` does. Save each unit's state or plan to a file of its own.",
  );
}
