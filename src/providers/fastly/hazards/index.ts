// What a plan would break on Fastly.

import { atAddress, type Judgement, joined, type UnplacedHazard } from '../../../core/review/hazard.ts';
import { destroys, type PlannedChange, writes } from '../../../core/review/plan.ts';
import { group, valueAt } from '../../../core/value/value.ts';
import type { KindRules, PlanContext, PlanRules } from '../../provider.ts';
import { platformOf } from '../kinds/index.ts';
import { removedCertificates } from './certificates.ts';
import { contentHarms, lostStores } from './contents.ts';
import { DOMAIN_REMOVED, removedDomains } from './domains.ts';
import { EXTRAS } from './extras.ts';
import { weakenedExtra, weakenedService } from './protection.ts';
import { destruction, frozenFields, SERVICE_DESTROYED, switching } from './service.ts';
import {
  CONTENTS_LOST,
  danglingUses,
  droppedMemberships,
  lostBackends,
  lostContents,
  uselessDirectors,
} from './version.ts';

const OF_A_SERVICE = [['activate'], ['domain'], ['backend'], ['dictionary'], ['acl'], ['dynamicsnippet']];
const OF_VCL = [['director'], ['director', '*', 'backends'], ['rate_limiter'], ['request_setting']];

const KINDS: Record<string, KindRules> = {
  'vcl-service': { deletion: { rules: [SERVICE_DESTROYED] }, judgedBy: [...OF_A_SERVICE, ...OF_VCL] },
  'compute-service': { deletion: { rules: [SERVICE_DESTROYED] }, judgedBy: OF_A_SERVICE },
  'dictionary-items': { deletion: { rules: [CONTENTS_LOST] } },
  'acl-entries': { deletion: { rules: [CONTENTS_LOST] }, judgedBy: [['entry']] },
  'snippet-content': { deletion: { rules: [CONTENTS_LOST] } },
  'store-entries': { deletion: { rules: [CONTENTS_LOST] } },
  domain: { deletion: { rules: [DOMAIN_REMOVED] }, judgedBy: [['fqdn']] },
  'domain-link': { deletion: { rules: [DOMAIN_REMOVED] } },
};

export const PLAN_RULES: PlanRules = {
  judge,
  kinds: KINDS,
  // The Next-Gen WAF also has a provider of its own.
  owns: ({ type }) => /^(fastly|sigsci)[_:]/.test(type),
  extras: EXTRAS,
  noCredentials: /^There is no Fastly API token/,
  unappliedFields: frozenFields,
};

function judge(context: PlanContext): Judgement {
  const { changes, neighbours, extras, liveOf } = context;
  const all = [...changes, ...neighbours];
  const reused = new Set(
    extras.filter(({ before }) => valueAt(before?.fields, 'reuse') === true).map(({ address }) => address),
  );
  const services = changes.flatMap((change): Partial<Judgement>[] => {
    const { address, action, before, after } = change;
    const side = before ?? after;
    if (!side || !platformOf(side)) return [];
    const live = before && action !== 'forget' ? liveOf(before) : undefined;
    const reason = destroys(change) ? undefined : live?.unavailable;
    const whole = destroys(change)
      ? destruction(change, live?.report, reused.has(address))
      : switching(change, live?.report);
    return [
      atAddress(address, [...whole, ...versionHarms(change)]),
      weakenedService(change),
      { skipped: reason ? [{ check: 'Whether each Fastly service is switched on', reason }] : [] },
    ];
  });
  return joined([
    ...services,
    ...extras.map(weakenedExtra),
    {
      hazards: [
        ...removedDomains(all),
        ...contentHarms(changes),
        ...lostStores(extras, all),
        ...removedCertificates(extras, all),
      ],
    },
  ]);
}

function versionHarms(change: PlannedChange): UnplacedHazard[] {
  const { action, type, before, after } = change;
  if (!writes(change) || !after || after.fault || before?.fault) return [];
  const earlier = action === 'update' && before ? before.fields : group([]);
  return [
    ...uselessDirectors(earlier, after.fields),
    ...(type === 'fastly_service_v1' ? droppedMemberships(earlier, after.fields) : []),
    ...danglingUses(earlier, after.fields),
    ...lostContents(earlier, after.fields),
    ...lostBackends(earlier, after.fields),
  ];
}
