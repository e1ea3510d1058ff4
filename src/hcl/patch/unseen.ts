// What may have a say where Terraform runs, and is not in the code that Driftline reads.
import type { CodeChange, FileChange } from '../../core/code/code.ts';
import { isAssumed } from '../evaluate/assumed.ts';
import type { Traced } from '../evaluate/traced.ts';
import type { Code } from '../trace/code.ts';
import { isUnset } from './matches.ts';
import { type Objection, objection, placeOfChange, type Wanted } from './wanted.ts';

const ASSUMED =
  "The value rests on a root variable's default, which -var or TF_VAR_ may replace, and state does not show that it is in use. Set that variable in a .tfvars file.";

/** A default is taken to be in use only where it gives what state has recorded. */
export function unseenVariable(
  code: Code,
  { changes, recorded = [], isAsInState }: Wanted,
  open: readonly CodeChange[],
): Objection | undefined {
  if (isAsInState && open.length > 0) return undefined;
  const inState = new Set(recorded.filter(({ value }) => value !== undefined).map(placeOfChange));
  for (const change of open.length > 0 ? open : changes) {
    const { values = [], rest = [] } = code.walk(change.address, change.path) ?? {};
    const last = values.at(-1);
    if (!last || !(isAssumed(last) || values.some(isAssumedWhole))) continue;
    const isConfirmed = open.length > 0 && rest.length === 0 && !isUnset(last) && inState.has(placeOfChange(change));
    if (!isConfirmed) return objection('moved-on', ASSUMED, last.origin.node);
  }
  return undefined;
}

/** A block or a document may have assumed parts beside the one that is meant. */
function isAssumedWhole(value: Traced): boolean {
  return value.isAssumed === true;
}

/** What a JSON file declares cannot be checked for changes. */
export function unseenDeclarations(
  code: Code,
  others: readonly Code[],
  files: readonly FileChange[],
): Objection | undefined {
  // Another root's JSON may call any module, but has no use for this root's variables.
  const reaching = files.some(({ path }) => !/\.tfvars(\.json)?$/.test(path))
    ? others
    : others.filter((other) => files.some(({ path }) => other.files.has(path)));
  const unread = files.length > 0 ? [code, ...reaching].flatMap((one) => one.unread)[0] : undefined;
  const reason = 'A file in JSON, which Driftline does not read, may use the code that would change.';
  return unread && objection('shared', reason, unread);
}
