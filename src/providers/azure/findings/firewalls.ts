// A security policy protects nothing while its WAF policy is off, and that policy may be in a state that is not watched.
import { unique } from '../../../core/collections.ts';
import type { NotCompared } from '../../../core/diff/difference.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { quotedList } from '../../../core/text/words.ts';
import { valueAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import type { ArmClient } from '../api/client.ts';
import { misfitIn } from '../fields/misfits.ts';
import { isOpen } from '../fields/places.ts';
import { FIREWALL_ENABLED, FIREWALL_ID } from '../fields/protection.ts';
import { type ArmId, titleOf } from '../ids.ts';
import { activeRoutes, firewallIdOf, hostsOf, includes, type Part, partsOf, protectedBy } from '../profile.ts';
import { misread } from '../read/read-object.ts';
import { hostName, type StateAndLive, WITHOUT_WAF } from './index.ts';

/** By the WAF policy's key. */
export type Firewalls = ReadonlyMap<string, { isOff: boolean } | { fault: string }>;

export async function readFirewalls(
  { declared, live }: StateAndLive,
  client: Pick<ArmClient, 'get'>,
): Promise<Firewalls> {
  const managed = partsOf(live.parts, 'security-policy').filter(({ id }) => declared.has(id.key));
  const ids = new Map(managed.flatMap((policy) => firewallOf(policy) ?? []).map((id) => [id.key, id]));
  const read = async (id: ArmId): Promise<{ isOff: boolean }> => {
    const arm = await client.get(id);
    if (!arm) return { isOff: false };
    const { properties } = arm;
    if (!isOpen(properties) || misfitIn(FIREWALL_ENABLED, properties))
      throw new Failure(misread(id, 'policySettings.enabledState'));
    return { isOff: FIREWALL_ENABLED.place.read(properties) === false };
  };
  return new Map(
    await Promise.all(
      [...ids].map(async ([key, id]) => [key, await read(id).catch((error) => ({ fault: explain(error) }))] as const),
    ),
  );
}

interface FirewallContext extends StateAndLive {
  firewalls: Firewalls;
  service: ManagedService;
  fleet: readonly ManagedService[];
}

/** What the WAF policy behind a live security policy adds to its report. */
export function checkFirewall(
  policy: Part | undefined,
  { live, firewalls, service, fleet }: FirewallContext,
): { findings: Finding[]; notCompared: NotCompared[] } {
  const waf = policy && firewallOf(policy);
  const reading = waf && firewalls.get(waf.key);
  if (!policy || !waf || !reading) return { findings: [], notCompared: [] };
  const path = [...FIREWALL_ID, policy.id.name.toLowerCase()];
  if ('fault' in reading) {
    return {
      findings: service.knownFindings.filter(
        (known) => known.rule === WITHOUT_WAF && String(known.path) === String(path),
      ),
      notCompared: [{ path: FIREWALL_ID, reason: `Whether ${titleOf(waf)} is on is not known. ${reading.fault}` }],
    };
  }
  const served = activeRoutes(live.parts).flatMap(hostsOf);
  const hosts = unique(
    protectedBy(policy)
      .filter((host) => includes(served, host))
      .map((host) => hostName(host, live)),
  );
  const isMeant = fleet.some(({ resources }) =>
    resources.some(({ id, fields }) => id === waf.key && valueAt(fields, 'enabled') === false),
  );
  const finding: Finding = {
    rule: WITHOUT_WAF,
    severity: 'high',
    path,
    title: `The ${titleOf(waf)} is switched off`,
    message: `State protects ${quotedList(hosts)} with ${titleOf(policy.id)}. Its WAF policy is disabled in Azure, so no request is filtered.`,
    acceptable: true,
  };
  return { findings: reading.isOff && hosts.length > 0 && !isMeant ? [finding] : [], notCompared: [] };
}

function firewallOf(policy: Part): ArmId | undefined {
  const id = firewallIdOf(policy);
  return id?.kind === 'firewall-policy' ? id : undefined;
}
