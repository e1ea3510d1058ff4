// Values that a plan hides or does not know yet. None of them ever counts as removed or empty.
import type { Skipped } from '../../../core/review/hazard.ts';
import type { PlannedChange } from '../../../core/review/plan.ts';
import { isObscure, obscured } from '../../../core/secrets/obscure.ts';
import {
  type Group,
  isGroup,
  isUnknown,
  isUnknownKey,
  keysAt,
  type Path,
  type Value,
  valueAt,
} from '../../../core/value/value.ts';

/** Whether the names of all of a list's elements are known before the apply. */
export function isFullyKnown(fields: Group, list: string): boolean {
  return !isUnknown(valueAt(fields, list)) && !keysAt(fields, list).some(isUnknownKey);
}

/** Whether the value at a path, something around it or the name of one of its elements is hidden or unknown. */
export function hasUnknown(value: Value | undefined, [key, ...rest]: Path): boolean {
  if (isObscure(value)) return true;
  return key === undefined ? keysAt(value).some(isUnknownKey) : hasUnknown(valueAt(value, key), rest);
}

/** Only what exists can be harmed, so a new resource may be as unknown as it likes. */
export function obscuredValues({ address, action, before, after }: PlannedChange, paths: readonly Path[]): Skipped[] {
  if (!before || !after || action === 'none') return [];
  return paths
    .flatMap((path) => expanded(path, after.fields))
    .flatMap((path) => {
      const [was, becomes] = [valueAt(before.fields, ...path), valueAt(after.fields, ...path)];
      return isObscure(becomes) || mayStay(was, becomes) ? [obscured(address, path, becomes)] : [];
    });
}

function expanded([step, ...rest]: Path, value: Value | undefined): Path[] {
  if (step === undefined) return [[]];
  const keys = step === '*' ? keysAt(value) : [step];
  return keys.flatMap((key) => expanded(rest, valueAt(value, key)).map((inner) => [key, ...inner]));
}

/** An element with no name yet may or may not be one that seems to go. */
function mayStay(was: Value | undefined, becomes: Value | undefined): boolean {
  const isAnyGone = (): boolean => keysAt(was).some((key) => valueAt(becomes, key) === undefined);
  return isGroup(becomes) && keysAt(becomes).some(isUnknownKey) && isAnyGone();
}
