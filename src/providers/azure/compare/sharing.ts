import { keysAt, textAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import { FIREWALL_ID } from '../fields/protection.ts';
import { type ArmId, isSameText, parseId, rootOf } from '../ids.ts';
import { idOf } from '../kinds/declared.ts';
import type { Live } from '../read/live.ts';

/** The names of the profiles that use a WAF policy: those that Azure links to it, and those that the states do. */
export function profilesUsing(policy: ArmId, live: Live, fleet: readonly ManagedService[]): string[] {
  if (policy.kind !== 'firewall-policy') return [];
  const linked = keysAt(live.parts.get(policy.key)?.fields, 'used_by').flatMap((link) => parseId(link) ?? []);
  const declared = fleet
    .flatMap(({ resources }) => resources)
    .filter(({ fields }) => isSameText(textAt(fields, ...FIREWALL_ID), policy.key))
    .flatMap((resource) => idOf(resource) ?? []);
  return [...new Map([...linked, ...declared].map(rootOf).map(({ key, name }) => [key, name])).values()].sort();
}
