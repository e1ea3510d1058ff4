import type { Difference } from '../../../core/diff/difference.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { APPLY_AGAIN } from '../../../core/diff/unapplied.ts';
import { count, quoted } from '../../../core/text/words.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import { type Group, numberAt, valueAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import { kindOf } from '../api/client.ts';
import type { AssetInputs } from '../compare/asset.ts';
import { activationFor, type VersionRoles } from '../compare/version-roles.ts';
import { inWords, NETWORKS, type Network } from '../ids.ts';
import { mainOf } from '../kinds/index.ts';
import {
  type ActivatedAsset,
  activeVersion,
  inForce,
  isUnderWay,
  on,
  STUCK_AFTER_MS,
  servedVersions,
} from '../read/activations.ts';
import { lostShareIn } from '../settings.ts';
import { describeTally, ruleCount, tally } from '../tree/outline.ts';

export const NOT_ACTIVE = 'akamai/not-active';
export const RULES_LOST = 'akamai/rules-lost';

const NEVER_ACTIVATED = { rule: 'akamai/never-activated', path: [], title: 'Not activated' };

export const NO_HOSTNAMES: Finding = {
  rule: 'akamai/no-hostnames',
  severity: 'critical',
  path: [],
  title: 'No hostnames on production',
  message: "The property's bucket has no hostname left on production, so it serves nothing. An apply puts them back.",
};

export function activationFindings(
  service: ManagedService,
  live: ActivatedAsset,
  roles: VersionRoles,
  now: number,
): Finding[] {
  return NETWORKS.flatMap((network) => [...notActive(network, service, live, roles), ...troubled(network, live, now)]);
}

function notActive(network: Network, service: ManagedService, live: ActivatedAsset, roles: VersionRoles): Finding[] {
  const { asset, activations } = live;
  if (activeVersion(network, live) !== undefined) return [];
  const [last] = servedVersions(network, activations);
  const isDeclared = activationFor(network, service) !== undefined;
  // A refresh drops the activation resource of a property that is off, so having served in production is enough.
  if (!isDeclared && (network === 'STAGING' || last === undefined)) {
    const message = 'No version is active, and no state says that one should be.';
    return network === roles.network ? [{ ...NEVER_ACTIVATED, severity: 'info', message }] : [];
  }
  const isOutage = network === 'PRODUCTION' && kindOf(asset.id) === 'properties';
  // State records a production version only once that is active.
  if (isOutage && last === undefined && !numberAt(mainOf(service)?.fields, 'production_version')) {
    const message = `No version has been active on production yet, as after a first apply that fails. ${APPLY_AGAIN}`;
    return [{ ...NEVER_ACTIVATED, severity: 'medium', message }];
  }
  const consequence = isOutage ? ', so Akamai serves none of its hostnames' : '';
  return [
    {
      rule: NOT_ACTIVE,
      severity: isOutage ? 'critical' : network === 'PRODUCTION' ? 'high' : 'medium',
      path: [inWords(network)],
      title: `Not active on ${inWords(network)}`,
      message: `No version is active on ${inWords(network)}${consequence}.${last === undefined ? '' : ` It last served v${last}.`}`,
      since: inForce(network, activations)?.updateDate || undefined,
      acceptable: !isDeclared,
    },
  ];
}

function troubled(network: Network, { activations }: ActivatedAsset, now: number): Finding[] {
  const [latest] = on(network, activations);
  if (!latest) return [];
  const what = `${latest.activationType === 'DEACTIVATE' ? 'deactivation' : 'activation'} of v${latest.version} on ${inWords(network)}`;
  const finding = {
    severity: network === 'PRODUCTION' ? 'medium' : 'low',
    path: [inWords(network), latest.activationId],
    since: latest.submitDate,
    acceptable: true,
  } satisfies Partial<Finding>;
  if (latest.status === 'FAILED') {
    const message = `The ${what} failed, so what was there before stays. Control Center has the cause.`;
    return [{ ...finding, rule: 'akamai/activation-failed', title: `The ${what} failed`, message }];
  }
  if (!isUnderWay(latest) || now - latest.submitDate < STUCK_AFTER_MS) return [];
  const message = `The ${what} has been under way for more than ${STUCK_AFTER_MS / MINUTE} minutes, and blocks every other on that network.`;
  return [{ ...finding, rule: 'akamai/activation-stuck', title: `The ${what} is stuck`, message }];
}

interface RuleLoss {
  /** The content that had the rules, and how the served one differs from it. */
  good: Group;
  differences: readonly Difference[];
  /** The earlier version that `good` is, where state agrees with the loss. */
  earlier?: number;
  /** The version that `good` is, if it is one. */
  version?: number;
  /** How many rules may have moved into an include. */
  moved?: number;
}

export function rulesLost(
  { good, differences, earlier, version = earlier, moved = 0 }: RuleLoss,
  { live: { activations, versions }, roles: { network, served }, context }: AssetInputs,
): Finding | undefined {
  const lost = tally(differences, 'removed');
  const total = ruleCount(valueAt(good, 'rules'));
  if (lost.rules <= moved || lost.rules - moved < total * lostShareIn(context.environment)) return undefined;
  const source =
    earlier === undefined
      ? 'state has'
      : `v${earlier} served before it. State has recorded the loss, so a plan shows nothing`;
  const activation = inForce(network, activations);
  // With another version in between, the served one may only have inherited the loss.
  const isCulprit = servedVersions(network, activations).find((one) => one !== served) === version;
  return {
    rule: RULES_LOST,
    severity: 'high',
    path: ['rules'],
    covers: differences
      .filter(({ kind, path }) => kind === 'removed' && path[0] === 'rules')
      .map(({ path }) => ({ path })),
    title: `${describeTally(lost)} lost`,
    message: `v${served} on ${inWords(network)} lacks ${lost.rules} of the ${count(total, 'rule')} that ${source}. Requests that those rules handled get the default behaviors.`,
    since: isCulprit && activation?.version === served ? activation?.updateDate : undefined,
    by: (isCulprit && versions.find((one) => one.version === served)?.updatedByUser) || undefined,
    acceptable: earlier !== undefined,
  };
}

export function includeDrifted(id: string, name: string): Finding {
  return {
    rule: 'akamai/include-drifted',
    severity: 'high',
    path: ['include', id],
    title: `Include ${quoted(name)} drifted`,
    message: `The served rules use the include ${quoted(name)}, which is not served as it should be. It changes this property's traffic without a new version here.`,
  };
}
