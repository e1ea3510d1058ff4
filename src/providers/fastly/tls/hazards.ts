// Domains that a plan leaves with no certificate, or that stop demanding one of their clients.

import type { Hazard } from '../../../core/review/hazard.ts';
import type { PlannedChange } from '../../../core/review/plan.ts';
import { checkSafeguards, removed, type Safeguard, shrunk, switchedOff } from '../../../core/review/safeguard.ts';
import { isObscure } from '../../../core/secrets/obscure.ts';
import { quoted } from '../../../core/text/words.ts';
import { isUnknownKey, textAt, valueAt } from '../../../core/value/value.ts';
import { isNew, removedCertificates } from '../../kit/hazards/certificates.ts';
import { type HazardRule, onExisting, onUpdate } from '../../kit/hazards/rules.ts';
import type { PlanContext } from '../../provider.ts';
import { servedDomains } from '../hazards/domains.ts';
import { TLS_WEAKENED } from '../hazards/safeguards.ts';
import { domainsOf } from './in-state.ts';

const SECURING = ['tls-subscription', 'tls-activation', 'tls-platform-certificate'];

export const CERTIFICATE_REMOVED = 'fastly/certificate-removed';

const NOT_DEMANDED = {
  rule: TLS_WEAKENED,
  severity: 'high',
  title: 'Client certificates are no longer demanded',
  effect: 'Clients get in without one.',
} as const;
const ENFORCED: Safeguard = { ...NOT_DEMANDED, path: ['enforced'], weakens: switchedOff };
const DETACHED: Safeguard = { ...NOT_DEMANDED, path: ['activation_ids'], weakens: shrunk };
const UNLINKED: Safeguard = { ...NOT_DEMANDED, path: ['mutual_authentication_id'], weakens: removed };

export const TLS_HAZARDS: HazardRule[] = [
  { check: removedDomains, reads: {} },
  onExisting({ 'tls-mutual-authentication': [] }, ({ action, address, before, after }) => {
    if (before.fault || after?.fault || !['update', 'replace', 'delete'].includes(action)) return [];
    const name = `mutual authentication ${quoted(textAt(before.fields, 'name') || before.id)}`;
    const safeguards = after && valueAt(before.fields, 'enforced') === true ? [ENFORCED, DETACHED] : [ENFORCED];
    return checkSafeguards(safeguards, { address, name, before: before.fields, after: after?.fields });
  }),
  onUpdate({ 'tls-activation': [] }, ({ address, before, after }) => {
    const name = `the TLS activation of ${quoted(textAt(before.fields, 'domain') || before.id)}`;
    return checkSafeguards([UNLINKED], { address, name, before: before.fields, after: after.fields });
  }),
];

function removedDomains({ all }: PlanContext): Hazard[] {
  const certificates = all.filter(({ kind }) => SECURING.includes(kind));
  if (certificates.length === 0) return [];
  const { before, after } = servedDomains(all);
  return removedCertificates({
    rule: CERTIFICATE_REMOVED,
    certificates,
    namesOf: domainsOf,
    hidesNames: (side) => isObscure(valueAt(side.fields, 'domains')) || domainsOf(side).some(isUnknownKey),
    isReady,
    served: { before: before.map(({ name }) => name), after },
  });
}

/** An activation is of a certificate that is there already. */
function isReady(change: PlannedChange): boolean {
  const state = textAt(change.before?.fields, 'state');
  return change.kind === 'tls-activation' || !(isNew(change) || state === 'pending' || state === 'failed');
}
