import { Failure } from '../core/failure.ts';
import { isObject } from '../core/json.ts';
import { MAX_STATE_BYTES, stateTooLarge } from '../core/limits.ts';
import type { StateDocument } from './document.ts';
import { decodeText, parseJson } from './json-text.ts';
import { readStateV4 } from './terraform-v4.ts';

/** Recognises a file by its content, never by its name. */
export function readDocument(bytes: Uint8Array): StateDocument {
  if (bytes.length > MAX_STATE_BYTES) throw stateTooLarge();
  const json = parseJson(decodeText(bytes));
  if (isObject(json) && json.version === 4 && 'resources' in json) return readStateV4(json);
  throw new Failure(
    'The file is JSON, but not a version 4 state of Terraform (0.12 or later) or OpenTofu. Make one with `terraform state pull`.',
  );
}
