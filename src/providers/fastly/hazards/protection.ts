// Protection that a plan takes away: by a setting, or by removing the block that has it.

import { atAddress, type Judgement, joined, type UnplacedHazard } from '../../../core/review/hazard.ts';
import type { PlannedChange } from '../../../core/review/plan.ts';
import { CHECK_INTENT, judgeSafeguards, type Safeguard, securityHeader } from '../../../core/review/safeguard.ts';
import { isObscure } from '../../../core/secrets/obscure.ts';
import { quoted } from '../../../core/text/words.ts';
import { own } from '../../../core/value/json.ts';
import { type Group, isSameValue, keysAt, textAt, type Value, valueAt } from '../../../core/value/value.ts';
import { BACKEND, EXTRA_SAFEGUARDS, RATE_LIMIT_WEAKENED, RATE_LIMITER, SERVICE } from './safeguards.ts';
import { nameOf } from './service.ts';
import { isFullyKnown } from './version.ts';

export function weakenedService(change: PlannedChange): Partial<Judgement> {
  const { address, action, before, after } = change;
  if (action !== 'update' || !before || !after || before.fault || after.fault) return {};
  const name = `service ${nameOf(change)}`;
  const [was, becomes] = [before.fields, after.fields];
  const limiters = paired(was, becomes, 'rate_limiter', 'client_key');
  const judgeEach = (safeguards: readonly Safeguard[], pairs: readonly Pair[]): Judgement[] =>
    pairs.filter(({ after }) => after).map((pair) => judgeSafeguards(safeguards, { address, name, ...pair }));
  return joined([
    judgeSafeguards(SERVICE, { address, name, before: was, after: becomes }),
    ...judgeEach(BACKEND, paired(was, becomes, 'backend', 'address')),
    ...judgeEach(RATE_LIMITER, limiters),
    atAddress(address, [
      ...(isFullyKnown(becomes, 'rate_limiter') ? limiters.flatMap(removedLimiter) : []),
      ...lostRedirect(was, becomes),
      ...lostHeaders(was, becomes),
    ]),
  ]);
}

export function weakenedExtra(change: PlannedChange): Partial<Judgement> {
  const { kind, action, address, before, after } = change;
  const safeguards = own(EXTRA_SAFEGUARDS, kind);
  if (!safeguards || !before || before.fault || after?.fault || (action !== 'update' && action !== 'delete')) return {};
  return judgeSafeguards(safeguards, { address, name: nameOf(change), before: before.fields, after: after?.fields });
}

interface Pair {
  at: [block: string, name: string];
  before: Value | undefined;
  after: Value | undefined;
}

/** An element that is gone was only renamed if a new one has the same `likeness`. */
function paired(was: Group, becomes: Group, block: string, likeness: string): Pair[] {
  const added = keysAt(becomes, block)
    .filter((name) => !valueAt(was, block, name))
    .map((name) => valueAt(becomes, block, name));
  return keysAt(was, block).map((name) => {
    const before = valueAt(was, block, name);
    const isLike = (other: Value | undefined): boolean =>
      isSameValue(valueAt(before, likeness), valueAt(other, likeness));
    return { at: [block, name], before, after: valueAt(becomes, block, name) ?? added.find(isLike) };
  });
}

function removedLimiter({ at, before, after }: Pair): UnplacedHazard[] {
  if (after || textAt(before, 'action') === 'log_only') return [];
  const name = quoted(at[1]);
  const message = `The apply removes rate limiter ${name}, so the clients that it stops reach the origin.`;
  const title = `Rate limiter ${name} is removed`;
  return [{ rule: RATE_LIMIT_WEAKENED, severity: 'high', path: at, title, message, advice: CHECK_INTENT }];
}

function lostRedirect(was: Group, becomes: Group): UnplacedHazard[] {
  if (!isFullyKnown(becomes, 'request_setting')) return [];
  const kept = redirectsIn(becomes);
  const covers = ({ scope }: Redirect, other: Redirect): boolean =>
    other.scope === '' || isObscure(other.scope) || isSameValue(scope, other.scope);
  const lost = redirectsIn(was).find((one) => !kept.some((other) => covers(one, other)));
  if (!lost) return [];
  return [
    {
      rule: 'fastly/https-redirect-removed',
      severity: kept.length === 0 ? 'high' : 'medium',
      path: ['request_setting', lost.name, 'force_ssl'],
      title: `${kept.length === 0 ? 'Requests' : 'Some requests'} are no longer sent to HTTPS`,
      message: `Requests that request setting ${quoted(lost.name)} redirects to HTTPS may be served over plain HTTP.`,
      advice: 'Keep `force_ssl` on, unless VCL makes the redirect instead.',
    },
  ];
}

interface Redirect {
  name: string;
  /** The statement of its condition. Empty where it has none. */
  scope: Value | undefined;
}

function redirectsIn(version: Group): Redirect[] {
  return keysAt(version, 'request_setting').flatMap((name) => {
    if (!valueAt(version, 'request_setting', name, 'force_ssl')) return [];
    const condition = valueAt(version, 'request_setting', name, 'request_condition') ?? '';
    const isNamed = typeof condition === 'string' && condition !== '';
    return [{ name, scope: isNamed ? valueAt(version, 'condition', condition, 'statement') : condition }];
  });
}

function lostHeaders(was: Group, becomes: Group): UnplacedHazard[] {
  if (!isFullyKnown(becomes, 'header')) return [];
  const kept = securityHeadersIn(becomes);
  return [...securityHeadersIn(was)]
    .filter(([header, name]) => !kept.has(header) && !isObscure(valueAt(becomes, 'header', name, 'destination')))
    .map(([header, name]) => ({
      rule: 'fastly/security-header-removed',
      severity: 'medium',
      path: ['header', name],
      title: `Responses lose ${header}`,
      message: `No header object sets ${header} after the apply, so browsers stop enforcing it.`,
      advice: 'Keep it, unless the origin or VCL sets it instead.',
    }));
}

/** The name of the object that sets each. */
function securityHeadersIn(version: Group): Map<string, string> {
  return new Map(
    keysAt(version, 'header').flatMap((name) => {
      const field = (key: string): string | undefined => textAt(version, 'header', name, key);
      const header = securityHeader(field('destination')?.replace(/^http\./, ''));
      return header && field('action') !== 'delete' && field('type') !== 'request' ? [[header, name] as const] : [];
    }),
  );
}
