// What a plan takes from a security configuration. Destroying each type is judged by its row.

import type { Severity } from '../../../core/diff/severity.ts';
import {
  CHECK_INTENT,
  checkSafeguards,
  raised,
  type Safeguard,
  shrunk,
  switchedOff,
  type Weakens,
} from '../../../core/review/safeguard.ts';
import { howToForget } from '../../../core/text/advice.ts';
import {
  isBlank,
  isGroup,
  isSameValue,
  isSet,
  keysAt,
  numberAt,
  type Path,
  type Value,
  valueAt,
} from '../../../core/value/value.ts';
import { checkElements, pairsIn } from '../../kit/hazards/elements.ts';
import {
  type ChangeResults,
  type HazardRule,
  onDestroy,
  onEdit,
  onUpdate,
  onWrite,
  type Reads,
  withLive,
} from '../../kit/hazards/rules.ts';
import { networkOf } from '../kinds/index.ts';
import { CONTROLS } from './fields.ts';
import { CHANGES_WAITING, isBlocking } from './findings.ts';
import { labelOf, SWITCHES } from './kinds.ts';
import { LATEST_VERSION } from './stages.ts';

const stopsBlocking: Weakens = (was, becomes) => isBlocking(was) && becomes !== '' && !isBlocking(becomes);
const differs: Weakens = (was, becomes) => !isSameValue(was, becomes);
const switchedOn: Weakens = (was, becomes) => switchedOff(becomes, was);
const grown: Weakens = (was, becomes) => shrunk(becomes, was);
/** For a list that matches everything while it is empty. */
const narrowed: Weakens = (was, becomes) =>
  keysAt(becomes).length > 0 && (keysAt(was).length === 0 || shrunk(was, becomes));

/** Whether it has anything that it had not. Defaults that the code leaves out are no change. */
function gains(was: Value | undefined, becomes: Value | undefined): boolean {
  if (isGroup(becomes) || isSet(becomes))
    return keysAt(becomes).some((key) => gains(valueAt(was, key), valueAt(becomes, key)));
  return becomes !== undefined && !isSameValue(was, becomes) && !(was === undefined && isBlank(becomes));
}

function guard(rule: string, title: string, effect: string, severity: Severity = 'high') {
  return (weakens: Weakens, ...path: Path): Safeguard => ({
    rule: `akamai/appsec-${rule}`,
    ...{ path, weakens, severity, title },
    effect: `Once that version is activated, ${effect}.`,
  });
}

const off = guard('protection-off', 'A protection is switched off', 'what it stopped reaches the origin');
const passes = guard('stops-blocking', 'An action no longer blocks', 'the requests that it denied get through');
const uncovered = guard(
  'hostnames-removed',
  'Hostnames lose their protection',
  'their requests are no longer inspected',
);
const excepted = guard(
  'exception-added',
  'More requests skip a protection',
  'those requests are not checked',
  'medium',
);
const unblocked = guard('list-removed', 'A list is no longer blocked', 'its clients get through');
const lockedOut = guard('clients-blocked', 'Clients that were allowed are blocked', 'their requests are denied');
const rematched = guard('match-changed', 'Other requests are matched', 'some that it covered may not be', 'medium');
const loosened = guard('limit-raised', 'A rate limit is raised', 'more requests pass before it acts', 'medium');
const engine = guard('engine-changed', 'The rule engine changes', 'other rules and actions apply', 'medium');

const GROUP = [passes(stopsBlocking, 'attack_group_action'), excepted(gains, 'condition_exception')];
const RULE = [passes(stopsBlocking, 'rule_action'), excepted(gains, 'condition_exception')];
const isAllowList = (fields: Value | undefined): boolean => valueAt(fields, 'mode') === 'allow';
const isBlockList = (fields: Value | undefined): boolean => valueAt(fields, 'mode') === 'block';

const SAFEGUARDS: Readonly<Record<string, readonly Safeguard[]>> = {
  ...Object.fromEntries(Object.keys(SWITCHES).map((kind) => [kind, [off(switchedOff, 'enabled')]])),
  'appsec-protections': Object.keys(CONTROLS).map((control) => off(switchedOff, control)),
  'appsec-configuration': [uncovered(shrunk, 'host_names')],
  'appsec-policy-hostnames': [uncovered(shrunk, 'protected_hosts')],
  'appsec-waf-mode': [engine(differs, 'mode')],
  'appsec-attack-group': GROUP,
  'appsec-rule': RULE,
  'appsec-rate-action': [passes(stopsBlocking, 'ipv4_action'), passes(stopsBlocking, 'ipv6_action')],
  'appsec-match-target': [
    uncovered(narrowed, 'match_target', 'hostnames'),
    excepted(grown, 'match_target', 'bypassNetworkLists'),
    rematched(differs, 'match_target', 'securityPolicy'),
    rematched(shrunk, 'match_target', 'apis'),
    ...['filePaths', 'fileExtensions'].map((key) => rematched(narrowed, 'match_target', key)),
    ...['isNegativePathMatch', 'isNegativeFileExtensionMatch'].map((key) =>
      rematched((was, becomes) => Boolean(was) !== Boolean(becomes), 'match_target', key),
    ),
  ],
  'appsec-rate-policy': [
    ...['averageThreshold', 'burstThreshold'].map((key) => loosened(raised, 'rate_policy', key)),
    rematched(narrowed, 'rate_policy', 'hostnames'),
    ...['path', 'hosts', 'additionalMatchOptions', 'condition'].map((key) => rematched(gains, 'rate_policy', key)),
  ],
  'appsec-custom-rule': [
    off(switchedOn, 'custom_rule', 'stagingOnly'),
    rematched((was, becomes) => gains(was, becomes) || gains(becomes, was), 'custom_rule', 'conditions'),
  ],
  'appsec-ip-geo': [
    lockedOut((was, becomes) => was === 'block' && becomes === 'allow', 'mode'),
    off((was, becomes) => was === 'allow' && becomes === 'block', 'mode'),
    { ...lockedOut(shrunk, 'exception_ip_network_lists'), when: isAllowList },
    excepted(grown, 'exception_ip_network_lists'),
    ...['asn', 'geo', 'ip'].map((name) => ({
      ...unblocked(shrunk, `${name}_controls`, `${name}_network_lists`),
      when: isBlockList,
    })),
    passes(stopsBlocking, 'ukraine_geo_control_action'),
  ],
};

/** Safeguards say themselves what a plan hides from them. */
const readsOf = (...kinds: string[]): Reads => Object.fromEntries(kinds.map((kind) => [kind, []]));
const ACTIVATIONS = readsOf('appsec-activation');

const weakened = onEdit(readsOf(...Object.keys(SAFEGUARDS)), ({ address, kind, before, after }) =>
  checkSafeguards(SAFEGUARDS[kind] ?? [], {
    address,
    name: labelOf(before),
    before: before.fields,
    after: after.fields,
  }),
);

const rulesetWeakened = onEdit({ 'appsec-ruleset': [['rules'], ['attack_groups']] }, ({ address, before, after }) => {
  const owner = { address, name: labelOf(before), before: before.fields, after: after.fields };
  return Object.entries({ attack_groups: GROUP, rules: RULE }).flatMap(([list, safeguards]) => [
    ...checkElements(safeguards, owner, list),
    // The provider sets the action of one that leaves the list to none.
    ...(isGroup(valueAt(after.fields, list)) ? pairsIn(owner, list) : [])
      .filter((pair) => !pair.after)
      .flatMap((pair) => checkSafeguards(safeguards, { ...owner, ...pair })),
  ]);
});

/** Such a resource takes over a switch that its policy has already, and that may be on. */
const madeOff = onWrite(readsOf(...Object.keys(SWITCHES)), ({ before, after }) => {
  if (before || !after.id || valueAt(after.fields, 'enabled') !== false) return [];
  const { rule, title, effect } = off(switchedOff);
  const message = `The apply takes over ${labelOf(after)}, and sets it to off. ${effect}`;
  return [{ rule, severity: 'medium', path: ['enabled'], title, message, advice: CHECK_INTENT }];
});

const deactivated = onDestroy(ACTIVATIONS, (change) =>
  networkOf(change.before) === 'PRODUCTION'
    ? [
        {
          rule: 'akamai/appsec-deactivated',
          severity: 'critical',
          path: [],
          title: 'The security configuration leaves production',
          message: `Destroying the activation deactivates the security configuration on production. None of its hostnames is protected ${change.action === 'replace' ? 'until it is activated again' : 'from then on'}.`,
          advice: howToForget(change),
        },
      ]
    : [],
);

const rolledBack = onUpdate(ACTIVATIONS, ({ before, after }) => {
  const [was = 0, becomes = was] = [before, after].map(({ fields }) => numberAt(fields, 'version'));
  if (networkOf(after) !== 'PRODUCTION' || becomes >= was) return [];
  return [
    {
      rule: 'akamai/appsec-rolled-back',
      severity: 'high',
      path: ['version'],
      title: `Production goes back to v${becomes}`,
      message: `The apply activates v${becomes} in place of v${was}, and so takes back every change since, an emergency block included.`,
      advice: `Compare the two versions first. To keep what is there, set version to ${was}.`,
    },
  ];
});

const draftShips = onWrite(ACTIVATIONS, ({ before, after }, plan): ChangeResults => {
  const version = numberAt(after.fields, 'version');
  if (!after.id || networkOf(after) !== 'PRODUCTION' || (version && version === numberAt(before?.fields, 'version')))
    return [];
  return withLive(
    plan.liveOf(after),
    "Whether someone's draft of the security configuration is activated too",
    (report) => {
      const latest = Number(report.stages?.find(({ name }) => name === LATEST_VERSION)?.version?.slice(1));
      if (version && version < latest) return [];
      return report.resources
        .flatMap(({ findings, accepted }) => [...findings, ...accepted])
        .filter(({ rule, severity }) => rule === CHANGES_WAITING && severity !== 'info')
        .map(({ message }) => ({
          rule: 'akamai/appsec-draft-ships',
          severity: 'high' as const,
          path: ['version'],
          title: 'Changes that are not in the code go to production',
          message,
          advice:
            'Ask its author whether they are ready. To leave them out, clone the version on production in Control Center first, so that the clone is the latest.',
        }));
    },
  );
});

export const HAZARDS: readonly HazardRule[] = [weakened, rulesetWeakened, madeOff, deactivated, rolledBack, draftShips];
