// What a plan does that no rule could judge. Each of these keeps it from being cleared.

import { formatPath } from '../../core/difference.ts';
import type { Skipped } from '../../core/hazard.ts';
import { own } from '../../core/json.ts';
import { destroys, type Plan, type PlannedChange } from '../../core/plan.ts';
import type { ReviewedChange } from '../../core/review.ts';
import {
  isGroup,
  isSecret,
  isUnknown,
  isUnknownKey,
  isUnreadable,
  keysAt,
  type Path,
  type Value,
  valueAt,
} from '../../core/value.ts';
import type { Provider } from '../../providers/provider.ts';

const HIDDEN = 'It is marked as sensitive.';
const NOT_KNOWN = 'It is known only after the apply. Apply what it depends on first, and plan again.';

export function unreadChange({ address, action, fault }: ReviewedChange): Skipped[] {
  const reason = action === 'other' ? 'Driftline does not know this combination of actions.' : fault;
  return reason ? [{ check: `The change to ${address}`, reason }] : [];
}

export function unreadDeletions({ unsupported }: Plan, providers: readonly Provider[]): Skipped[] {
  return unsupported
    .filter((change) => destroys(change) && providers.some(({ typeNames }) => typeNames?.test(change.type)))
    .map(({ address, type }) => ({ check: `The deletion of ${address}`, reason: `Driftline does not read ${type}.` }));
}

/** Only what exists can be harmed, so a new resource may be as unknown as it likes. */
export function obscuredValues(change: PlannedChange, providers: readonly Provider[]): Skipped[] {
  const { provider, kind, address, action, before, after } = change;
  if (!before || !after || action === 'none') return [];
  const paths = own(providers.find(({ name }) => name === provider)?.judgedBy ?? {}, kind) ?? [];
  return paths
    .flatMap((path) => expanded(path, after.fields))
    .flatMap((path) => {
      const reason = whyObscure(valueAt(before.fields, ...path), valueAt(after.fields, ...path));
      return reason ? [{ check: `What becomes of ${formatPath(path)} in ${address}`, reason }] : [];
    });
}

function expanded([step, ...rest]: Path, value: Value | undefined): Path[] {
  if (step === undefined) return [[]];
  const keys = step === '*' ? keysAt(value) : [step];
  return keys.flatMap((key) => expanded(rest, valueAt(value, key)).map((inner) => [key, ...inner]));
}

function whyObscure(was: Value | undefined, becomes: Value | undefined): string | undefined {
  if (isSecret(becomes) || isUnreadable(becomes)) return HIDDEN;
  const isAnyGone = (): boolean => keysAt(was).some((key) => valueAt(becomes, key) === undefined);
  // An element with no name yet may or may not be one that seems to go.
  const mayStay = isGroup(becomes) && keysAt(becomes).some(isUnknownKey) && isAnyGone();
  return isUnknown(becomes) || mayStay ? NOT_KNOWN : undefined;
}
