// A security policy protects nothing while its WAF policy is off or only logs, and that policy may be in a state that is not watched.

import { isSameList, oncePer, unique } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { quotedList } from '../../../core/text/words.ts';
import { valueAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import { misfitIn } from '../fields/misfits.ts';
import { isOpen } from '../fields/places.ts';
import { FIREWALL_ENABLED, FIREWALL_ID, FIREWALL_MODE } from '../fields/protection.ts';
import { type ArmId, titleOf } from '../ids.ts';
import { firewallIdOf, type Part, servedBehind } from '../profile.ts';
import { hostName, type Live, type ProfileSource } from '../read/live.ts';
import { misread } from '../read/read-object.ts';
import { WITHOUT_WAF } from './index.ts';
import { isDetection, NOT_BLOCKING, onlyLogs } from './waf-modes.ts';

const RULES = [WITHOUT_WAF, NOT_BLOCKING];

/** Gives what the WAF policy behind a live security policy adds to its report. Each WAF policy is read once. */
export function firewallChecker(
  client: ProfileSource['client'],
  live: Live,
  { knownFindings }: ManagedService,
  fleet: readonly ManagedService[],
): (policy: Part | undefined) => Promise<Partial<Pick<ResourceReport, 'findings' | 'notCompared'>>> {
  const effectOf = oncePer(
    ({ key }: ArmId) => key,
    (waf) => readEffect(waf, client).catch(explain),
  );
  return async (policy) => {
    const waf = firewallIdOf(policy);
    if (!policy || waf?.kind !== 'firewall-policy') return {};
    const path = [...FIREWALL_ID, policy.id.name.toLowerCase()];
    const answer = await effectOf(waf);
    if (typeof answer === 'string') {
      return {
        findings: knownFindings.filter((known) => RULES.includes(known.rule) && isSameList(known.path, path)),
        notCompared: [
          { path: FIREWALL_ID, rules: RULES, reason: `Whether ${titleOf(waf)} is on is not known. ${answer}` },
        ],
      };
    }
    if (!answer.isOff && !answer.isLogging) return {};
    const hosts = unique(servedBehind(policy, live.parts).map((host) => hostName(host, live)));
    // One that a state has tells of itself, once for all of its profiles.
    const isInState = fleet.some(({ resources }) =>
      resources.some(({ id, fields }) => id === waf.key && valueAt(fields, 'enabled') !== undefined),
    );
    if (hosts.length === 0 || isInState) return {};
    if (!answer.isOff) return { findings: [onlyLogs(waf, path)] };
    const finding: Finding = {
      rule: WITHOUT_WAF,
      severity: 'high',
      path,
      title: `The ${titleOf(waf)} is switched off`,
      message: `State protects ${quotedList(hosts)} with ${titleOf(policy.id)}. Its WAF policy is disabled in Azure, so no request is filtered.`,
      mayBeChoice: true,
    };
    return { findings: [finding] };
  };
}

async function readEffect(
  waf: ArmId,
  client: ProfileSource['client'],
): Promise<{ isOff?: boolean; isLogging?: boolean }> {
  const arm = await client.get(waf);
  if (!arm) return {};
  if (!isOpen(arm.properties) || misfitIn(FIREWALL_ENABLED, arm.properties))
    throw new Failure(misread(waf, 'policySettings.enabledState'));
  return {
    isOff: FIREWALL_ENABLED.place.read(arm.properties) === false,
    isLogging: isDetection(FIREWALL_MODE.place.read(arm.properties)),
  };
}
