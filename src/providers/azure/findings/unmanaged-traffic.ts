// A route, rule or origin that no state manages, under a parent that one does, and that requests can reach.

import { once } from '../../../core/collections.ts';
import type { Raised } from '../../../core/diff/outage.ts';
import { type ArmId, KINDS, rootOf, titleOf } from '../ids.ts';
import { isIgnored } from '../kinds/declared.ts';
import { OVERLAY } from '../kinds/index.ts';
import { hostsOf, isEnabled, referencesOf } from '../profile.ts';
import type { Live, LivePart, StateAndLive } from '../read/live.ts';
import { isProfileDisabled } from './index.ts';

export const UNMANAGED_TRAFFIC = 'azure/unmanaged-traffic';

const EFFECTS: Partial<Record<ArmId['kind'], string>> = {
  route: 'it answers requests',
  rule: 'it runs on a route that answers requests',
  origin: 'its group can send requests to it',
};

export function unmanagedTraffic({ declared, live }: StateAndLive): Raised[] {
  const reached = once(() => reachedIn(live));
  return live.parts.all.flatMap((part): Raised[] => {
    const { id, provisioning } = part;
    const [effect, parent] = [EFFECTS[id.kind], id.parent && declared.get(id.parent)];
    if (!effect || !parent || declared.has(id) || !reached().has(part) || provisioning === 'Deleting') return [];
    // An overlay changes its object without managing it, and a batch's rules are its own fields.
    if (parent.owner.kind === OVERLAY || parent.layout === 'batch-rule-set') return [];
    // The profile is unknown whenever a list cannot be read, so a failed read does not pass for the finding's end.
    const { owner } = declared.get(rootOf(id)) ?? parent;
    const path = [KINDS[id.kind].segment, parent.id.name.toLowerCase(), id.name.toLowerCase()];
    if (isIgnored(owner, path) || isIgnored(parent.owner, path)) return [];
    return [
      {
        resource: owner.key,
        rule: UNMANAGED_TRAFFIC,
        severity: 'low',
        path,
        title: `No state manages ${titleOf(id)}, which takes traffic`,
        message: `The ${titleOf(id)} of ${titleOf(parent.id)} is in no state that Driftline watches, and ${effect}. No plan shows it. Import it, delete it, or accept this if something else owns it.`,
        acceptable: true,
      },
    ];
  });
}

/** All that a request can pass through. */
function reachedIn(live: Live): Set<LivePart> {
  const { parts } = live;
  if (isProfileDisabled(live)) return new Set();
  const reached = new Set<LivePart>(parts.activeRoutes().filter((route) => hostsOf(route).length > 0));
  // The set grows while it is walked, since a rule can lead to another origin group.
  for (const part of reached) {
    const used = referencesOf(part).flatMap((id) => parts.get(id) ?? []);
    for (const next of [...used, ...parts.childrenOf(part.id)]) if (isEnabled(next)) reached.add(next);
  }
  return reached;
}
