// What is wrong with a security configuration, whether or not state agrees.

import { groupBy, unique } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { count, firstAndOthers, quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { textAt, type Value, valueAt } from '../../../core/value/value.ts';
import { on, tookEffect } from './activations.ts';
import { between, countOf, isUnmanaged } from './changes.ts';
import { type Content, claimsOf, keyOf, partIn } from './content.ts';
import { policyIn } from './ids.ts';
import { isKind, labelOf } from './kinds.ts';
import { activationFor, type ReadConfig } from './live.ts';

export const NOT_ON_PRODUCTION = 'akamai/appsec-not-on-production';
export const CHANGES_WAITING = 'akamai/appsec-changes-waiting';

const WAF_CONTROL = 'apply_application_layer_controls';
const ACTIONS = { 'appsec-attack-group': 'attack_group_action', 'appsec-rule': 'rule_action' };

/** Any other action is `deny`, or a custom denial or challenge. */
export function isBlocking(action: Value | undefined): boolean {
  return action !== undefined && action !== '' && action !== 'alert' && action !== 'none';
}

export function findingsOf(read: ReadConfig): Finding[] {
  const { live, compared, service } = read;
  if (!live.config.productionVersion) return [notOnProduction(read)];
  return [...notBlocking(compared, service.resources), ...failed(read), ...notActivated(read), ...waiting(read)];
}

function notOnProduction({ service, live: { activations, served } }: ReadConfig): Finding {
  const [last, before] = on('PRODUCTION', activations).filter(tookEffect);
  const off = last?.status === 'DEACTIVATED' && before?.version === last.version ? last : undefined;
  const cause = served[0] ? `v${served[0]} was deactivated, and no version` : 'No version';
  return {
    rule: NOT_ON_PRODUCTION,
    severity: 'high',
    path: ['production'],
    title: 'Not active on production',
    message: `${cause} of this security configuration is active on production, so it protects no traffic.`,
    since: off?.at,
    by: off?.by,
    mayBeChoice: activationFor('PRODUCTION', service.resources) ? undefined : true,
  };
}

function failed({ live: { activations, config } }: ReadConfig): Finding[] {
  const [newest] = on('PRODUCTION', activations);
  if (newest?.status !== 'ACTIVATION_FAILED') return [];
  if (newest.version === config.productionVersion) return [];
  return [
    {
      rule: 'akamai/appsec-activation-failed',
      severity: 'medium',
      path: ['production'],
      title: `The activation of v${newest.version} failed`,
      message: `v${newest.version} did not reach production, where v${config.productionVersion} stays. Control Center has the cause.`,
      since: newest.at,
      by: newest.by,
      acceptable: true,
      mayBeChoice: true,
    },
  ];
}

function notActivated({ notActivated: { size }, live: { config } }: ReadConfig): Finding[] {
  if (size === 0) return [];
  return [
    {
      rule: 'akamai/appsec-not-activated',
      severity: 'medium',
      path: ['latest'],
      title: 'Changes in state are not activated',
      message: `State has ${count(size, 'change')} that only v${config.latestVersion} holds. Production has v${config.productionVersion}. Activate v${config.latestVersion} for them to take effect.`,
    },
  ];
}

/** An apply puts back what it manages. Everything else in the latest version goes to production with it. */
function waiting({ service, live, compared, latest, notActivated, mask }: ReadConfig): Finding[] {
  if (!latest) return service.knownFindings.filter(({ rule }) => rule === CHANGES_WAITING);
  const changes = latest === compared ? [] : between(compared, latest, service.resources, mask);
  // The provider has more types than are compared here, and a version that its own client made may hold theirs.
  const applier = on('PRODUCTION', live.activations).findLast(({ version }) => version === live.named)?.by;
  const isApplied = applier !== undefined && latest.createdBy === applier;
  const foreign = changes.filter((one) => isUnmanaged(one) && !(isApplied && isKind('appsec-other')(one)));
  if (foreign.length === 0 && countOf(changes) <= notActivated.size) return [];
  const author = latest.createdBy ? `, which ${latest.createdBy} made,` : '';
  const outcome =
    foreign.length > 0
      ? `An apply builds on it, and would activate its changes to ${firstAndOthers(unique(foreign.map(labelOf)), 'other part')} too, which no state manages.`
      : 'An apply builds on it, and sets what it manages as the code has it.';
  return [
    {
      rule: CHANGES_WAITING,
      severity: foreign.length > 0 ? 'low' : 'info',
      path: ['latest'],
      title: `v${latest.version} has changes that production does not`,
      message: `The latest version, v${latest.version}${author} has ${count(countOf(changes), 'change')} from v${compared.version} on production. ${outcome}`,
      by: latest.createdBy,
      acceptable: true,
    },
  ];
}

/** The policies of a version that take requests and whose WAF stops none. */
export function notBlocking(content: Content, resources: readonly Resource[]): Finding[] {
  const parts = [...content.parts.values()];
  const targets = parts.filter(isKind('appsec-match-target'));
  const matched = new Set(targets.map(({ fields }) => textAt(fields, 'match_target', 'securityPolicy', 'policyId')));
  const ofPolicy = groupBy(parts, ({ id }) => policyIn(id));
  const claims = groupBy(
    resources.flatMap((resource) => claimsOf(resource).map((claim) => ({ ...claim, resource: resource.key }))),
    ({ id }) => policyIn(id),
  );
  // App & API Protector chooses a policy by hostname, and may have no match targets.
  const inUse = parts
    .filter(isKind('appsec-policy'))
    .filter(({ id }) => targets.length === 0 || matched.has(policyIn(id)));
  return inUse.flatMap(({ id, fields }): Finding[] => {
    const policy = policyIn(id);
    const name = `policy ${quoted(textAt(fields, 'security_policy_name') ?? policy)}`;
    const shared = { severity: 'high' as const, path: ['policies', policy], mayBeChoice: true };
    const own = claims.get(policy) ?? [];
    if (valueAt(partIn(content, { kind: 'appsec-protections', id }), WAF_CONTROL) === false) {
      const covers = own
        .filter(({ kind, field = WAF_CONTROL }) => kind === 'appsec-protections' && field === WAF_CONTROL)
        .map(({ resource, at, field }) => ({ resource, path: field ? at : [WAF_CONTROL] }));
      const message = `On production, ${name} has its web application firewall switched off, so attacks reach the origin unseen.`;
      return [{ ...shared, covers, rule: 'akamai/appsec-waf-off', title: `The WAF of ${name} is off`, message }];
    }
    const actions = Object.entries(ACTIONS);
    const blocks = ofPolicy
      .get(policy)
      ?.some((part) => actions.some(([, field]) => isBlocking(valueAt(part.fields, field))));
    if (blocks || !content.reported.has(keyOf({ kind: 'appsec-rule', id: policy }))) return [];
    const covers = actions.flatMap(([kind, field]) =>
      own.filter((claim) => claim.kind === kind).map(({ resource, at }) => ({ resource, path: [...at, field] })),
    );
    const message = `On production, no attack group or rule of ${name} denies, so attacks are at most logged.`;
    return [
      { ...shared, covers, rule: 'akamai/appsec-waf-log-only', title: `The WAF of ${name} does not block`, message },
    ];
  });
}
