// What a plan would break on Fastly.

import type { Harm, Judgement } from '../../../core/hazard.ts';
import { destroys, type PlannedChange, writes } from '../../../core/plan.ts';
import type { Resource } from '../../../core/resource.ts';
import { group } from '../../../core/value.ts';
import type { PlanContext } from '../../provider.ts';
import { platformOf } from '../recognise.ts';
import { disabledWaf, emptiedContents, lostBackends, removedDomains } from './losses.ts';
import { destruction, switching } from './service.ts';
import { danglingUses, droppedMemberships, lostContents, uselessDirectors } from './version.ts';

const OF_A_SERVICE = [['activate'], ['domain'], ['backend'], ['dictionary'], ['acl'], ['dynamicsnippet']];

export const JUDGED_BY = {
  'vcl-service': [...OF_A_SERVICE, ['director'], ['director', '*', 'backends']],
  'compute-service': OF_A_SERVICE,
};

export function judge({ changes, liveOf }: PlanContext): Judgement {
  const judgement: Judgement = { hazards: [], skipped: [] };
  for (const change of changes) {
    const { address, before, after } = change;
    const side = before ?? after;
    judgement.hazards.push(...emptiedContents(change, changes).map((harm) => ({ ...harm, address })));
    if (!side || !platformOf(side)) continue;
    const live = before && change.action !== 'forget' ? liveOf(before) : undefined;
    if (live?.unavailable && !destroys(change))
      judgement.skipped.push({ check: 'Whether each Fastly service is switched on', reason: live.unavailable });

    const harms = [
      ...(destroys(change) ? destruction(change, live?.report) : switching(change, live?.report)),
      ...(writes(change) && after && !after.fault && !before?.fault ? versionHarms(change, after, changes) : []),
    ];
    judgement.hazards.push(...harms.map((harm) => ({ ...harm, address })));
  }
  return judgement;
}

function versionHarms(
  { action, type, before }: PlannedChange,
  { fields: after }: Resource,
  all: readonly PlannedChange[],
): Harm[] {
  const earlier = action === 'update' && before ? before.fields : group([]);
  return [
    ...uselessDirectors(earlier, after),
    ...(type === 'fastly_service_v1' ? droppedMemberships(earlier, after) : []),
    ...danglingUses(earlier, after),
    ...lostContents(earlier, after),
    ...removedDomains(earlier, after, all),
    ...lostBackends(earlier, after),
    ...disabledWaf(earlier, after),
  ];
}
