// Values that a rule goes by, and that a plan does not show.

import { formatPath } from '../diff/difference.ts';
import { blocker, type Skipped } from '../review/hazard.ts';
import { isSecret, isUnknown, isUnreadable, type Path, type Value } from '../value/value.ts';

export const NOT_KNOWN = 'It is known only after the apply. Apply what it depends on first, and plan again.';

export function isObscure(value: Value | undefined): boolean {
  return isUnknown(value) || isSecret(value) || isUnreadable(value);
}

/** No plan can show what is unknown, so that is only listed. What a plan hides keeps it from being cleared. */
export function obscured(address: string, path: Path, value: Value | undefined): Skipped {
  const check = `What becomes of ${formatPath(path)} in ${address}`;
  if (!isSecret(value) && !isUnreadable(value)) return { check, reason: NOT_KNOWN };
  return blocker(check, 'It is marked as sensitive.', 'Take the mark off it if it is no secret, or check it yourself.');
}
