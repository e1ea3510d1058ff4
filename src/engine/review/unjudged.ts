// What a plan does that no rule could judge. Each of these keeps it from being `clear`.

import { formatPath } from '../../core/diff/difference.ts';
import { blocker, type Skipped } from '../../core/review/hazard.ts';
import { destroys, type Plan, type PlannedChange } from '../../core/review/plan.ts';
import type { ReviewedChange } from '../../core/review/review.ts';
import { isObscure, obscured } from '../../core/secrets/obscure.ts';
import { own } from '../../core/value/json.ts';
import { NO_FIELD } from '../../core/value/unknown-attributes.ts';
import { isGroup, isUnknownKey, keysAt, type Path, type Value, valueAt } from '../../core/value/value.ts';
import type { KindRules, Provider } from '../../providers/provider.ts';
import { isOfOtherCdn } from './other-cdns.ts';

const CHECK_IT = 'Check this change yourself.';

export function unreadChange({ address, action, fault }: ReviewedChange): Skipped[] {
  const reason = action === 'other' ? 'Driftline does not know this combination of actions.' : fault;
  return reason ? [blocker(`The change to ${address}`, reason, CHECK_IT)] : [];
}

export function unknownChanges({ address, unknownAttributes = [] }: PlannedChange): Skipped[] {
  return unknownAttributes.map((path) =>
    blocker(`The change to ${formatPath(path)} in ${address}`, NO_FIELD, CHECK_IT),
  );
}

/** What is only forgotten stays on the CDN as it is. */
export function unreadTypes({ unsupported }: Plan): Skipped[] {
  return unsupported
    .filter(({ provider, type, action }) => (provider || isOfOtherCdn(type)) && action !== 'forget')
    .map((change) => blocker(checkOf(change), `Driftline does not read ${change.type}.`, CHECK_IT));
}

export function unjudgedDeletion(change: PlannedChange, providers: readonly Provider[]): Skipped[] {
  if (!destroys(change) || rulesFor(change, providers)) return [];
  return [blocker(checkOf(change), `No rule judges what destroying a ${change.type} does.`, CHECK_IT)];
}

/** Only what exists can be harmed, so a new resource may be as unknown as it likes. */
export function obscuredValues(change: PlannedChange, providers: readonly Provider[]): Skipped[] {
  const { address, action, before, after } = change;
  if (!before || !after || action === 'none') return [];
  return (rulesFor(change, providers)?.judgedBy ?? [])
    .flatMap((path) => expanded(path, after.fields))
    .flatMap((path) => {
      const [was, becomes] = [valueAt(before.fields, ...path), valueAt(after.fields, ...path)];
      return isObscure(becomes) || mayStay(was, becomes) ? [obscured(address, path, becomes)] : [];
    });
}

function checkOf(change: Pick<PlannedChange, 'address' | 'action'>): string {
  return `The ${destroys(change) ? 'deletion of' : 'change to'} ${change.address}`;
}

function rulesFor({ provider, kind }: PlannedChange, providers: readonly Provider[]): KindRules | undefined {
  return own(providers.find(({ name }) => name === provider)?.review.kinds ?? {}, kind);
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
