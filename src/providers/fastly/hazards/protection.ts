// Protection that a plan takes away: by a setting, or by removing the block that has it.

import type { UnplacedHazard } from '../../../core/review/hazard.ts';
import { CHECK_INTENT, checkSafeguards, type Guarded, securityHeader } from '../../../core/review/safeguard.ts';
import { isObscure } from '../../../core/secrets/obscure.ts';
import { quoted } from '../../../core/text/words.ts';
import { type Group, isSameValue, keysAt, type Path, textAt, type Value, valueAt } from '../../../core/value/value.ts';
import { checkElements, pairsIn } from '../../kit/hazards/elements.ts';
import { type ChangeResults, type HazardRule, onUpdate } from '../../kit/hazards/rules.ts';
import { isFullyKnown } from '../../kit/hazards/unknown-values.ts';
import { BACKEND, RATE_LIMIT_WEAKENED, RATE_LIMITER, SERVICE } from './safeguards.ts';
import { nameOf, ofServices } from './service.ts';

export const PROTECTION_RULES: HazardRule[] = [
  onService((service) => [
    ...checkSafeguards(SERVICE, service),
    ...checkElements(BACKEND, service, 'backend', 'address'),
    ...checkElements(RATE_LIMITER, service, 'rate_limiter', 'client_key'),
  ]),
  onService(removedLimiters, ['rate_limiter']),
  onService(lostRedirect, ['request_setting']),
  onService(lostHeaders),
];

type ServiceUpdate = Guarded & { before: Group; after: Group };

function onService(check: (service: ServiceUpdate) => ChangeResults, ...reads: Path[]): HazardRule {
  return onUpdate(ofServices(...reads), (change) => {
    const { address, before, after } = change;
    return check({ address, name: `service ${nameOf(change)}`, before: before.fields, after: after.fields });
  });
}

function removedLimiters(service: ServiceUpdate): UnplacedHazard[] {
  if (!isFullyKnown(service.after, 'rate_limiter')) return [];
  return pairsIn(service, 'rate_limiter', 'client_key')
    .filter(({ before, after }) => !after && textAt(before, 'action') !== 'log_only')
    .map(({ at }) => ({
      rule: RATE_LIMIT_WEAKENED,
      severity: 'high',
      path: at,
      title: `Rate limiter ${quoted(at[1])} is removed`,
      message: `The apply removes rate limiter ${quoted(at[1])}, so the clients that it stops reach the origin.`,
      advice: CHECK_INTENT,
    }));
}

function lostRedirect({ before: was, after: becomes }: ServiceUpdate): UnplacedHazard[] {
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

function lostHeaders({ before: was, after: becomes }: ServiceUpdate): UnplacedHazard[] {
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
