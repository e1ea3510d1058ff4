// What a plan takes from the WAF's protection. Other deletions are judged by their rows.

import type { UnplacedHazard } from '../../../core/review/hazard.ts';
import {
  CHECK_INTENT,
  checkSafeguards,
  descends,
  raised,
  type Safeguard,
  shrunk,
  switchedOff,
  type Weakens,
} from '../../../core/review/safeguard.ts';
import { howToForget } from '../../../core/text/advice.ts';
import { quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isBlank, keysAt, textAt, type Value, valueAt } from '../../../core/value/value.ts';
import { destroyedOrReplaced, type HazardRule, onDestroy, onEdit, onWrite } from '../../kit/hazards/rules.ts';
import { RATE_LIMIT_WEAKENED, WAF_DISABLED, WAF_WEAKENED } from '../hazards/safeguards.ts';
import { nameOf } from '../hazards/service.ts';
import { CONDITION_LISTS } from './rules/layout.ts';

const BLOCKING = /^(block|block_signal|browser_challenge|dynamic_challenge|verify_token|deception|redirect)(#\d+)?$/;
const BLOCKS = ['block', 'block_immediately'];
const EXEMPTING = /^(allow|exclude_signal)(#\d+)?$/;

const has = (actions: Value | undefined, kind: RegExp): boolean => keysAt(actions).some((type) => kind.test(type));
const isOn = (object: Value | undefined): boolean => valueAt(object, 'enabled') === true;
const does = (kind: RegExp) => (rule: Value | undefined) => isOn(rule) && has(valueAt(rule, 'action'), kind);
const [blocks, exempts] = [does(BLOCKING), does(EXEMPTING)];
/** For a setting whose every change may loosen it. A plan may leave out what state has as empty, or as the default. */
const changes: Weakens = (...sides) => sides.some((side) => side !== undefined && side !== 'all' && !isBlank(side));

const medium = { rule: WAF_WEAKENED, severity: 'medium' } as const;
const high = { rule: WAF_WEAKENED, severity: 'high' } as const;

const WORKSPACE: Safeguard[] = [
  {
    path: ['mode'],
    rule: WAF_DISABLED,
    severity: 'high',
    weakens: descends(['off', 'log', 'block'], 'off'),
    title: 'A Next-Gen WAF workspace stops protecting',
    effect: 'It blocks no request to any service that uses it.',
  },
  ...['one_minute', 'ten_minutes', 'one_hour', 'immediate'].map((name) => ({
    ...medium,
    path: ['attack_signal_thresholds', name],
    weakens: name === 'immediate' ? switchedOff : raised,
    title: 'The WAF tolerates more attacks',
    effect: 'A client may attack more often before it is blocked.',
  })),
  {
    ...medium,
    path: ['client_ip_headers'],
    weakens: changes,
    title: "The WAF takes clients' addresses from other headers",
    effect: 'Lists and thresholds then apply to other addresses, which a client may be able to forge.',
  },
];

const RULE: Safeguard[] = [
  {
    ...high,
    path: ['enabled'],
    weakens: switchedOff,
    when: (rule) => !has(valueAt(rule, 'action'), EXEMPTING),
    title: 'A WAF rule is switched off',
    effect: 'The requests that it stops or marks get through.',
  },
  {
    ...high,
    path: ['action'],
    weakens: (was, becomes) => has(was, BLOCKING) && !has(becomes, BLOCKING),
    when: isOn,
    title: 'A WAF rule stops blocking',
    effect: 'The requests that it matches get through.',
  },
  ...['group_operator', ...CONDITION_LISTS].map((name) => ({
    ...medium,
    path: [name],
    weakens: changes,
    when: (rule: Value | undefined) => blocks(rule) || exempts(rule),
    title: 'A WAF rule matches other requests',
    effect: 'Some that are blocked now may get through, and others may be blocked.',
  })),
  {
    rule: RATE_LIMIT_WEAKENED,
    severity: 'medium',
    path: ['rate_limit', 'threshold'],
    weakens: raised,
    when: isOn,
    title: 'A rate limit is raised',
    effect: 'A client may send more before it is stopped.',
  },
];

const NARROWED: Safeguard = {
  ...medium,
  path: ['applies_to'],
  weakens: (was, becomes) => shrunk(was, becomes) && valueAt(becomes, '*') === undefined,
  title: 'Fewer workspaces have it',
  effect: 'The workspaces that are left out lose it.',
};

const LIST: Safeguard[] = [
  {
    ...medium,
    path: ['entries'],
    weakens: shrunk,
    title: 'A WAF list loses entries',
    effect: 'The rules that use it no longer block or allow those.',
  },
];

function switches(noun: string, effect: string): Safeguard[] {
  return [
    { ...high, path: ['enabled'], weakens: switchedOff, title: `A ${noun} is switched off`, effect },
    {
      ...high,
      path: ['action'],
      weakens: (was, becomes) => BLOCKS.includes(String(was)) && !BLOCKS.includes(String(becomes)),
      when: isOn,
      title: `A ${noun} stops blocking`,
      effect,
    },
  ];
}

const SAFEGUARDS: Record<string, Safeguard[]> = {
  'waf-workspace': WORKSPACE,
  'waf-rule': RULE,
  'waf-account-rule': [...RULE, NARROWED],
  'waf-list': LIST,
  'waf-account-list': LIST,
  'waf-account-signal': [NARROWED],
  'waf-virtual-patch': switches('virtual patch', 'Attacks on that flaw get through.'),
  'waf-threshold': [
    ...switches('WAF threshold', 'The clients that pass it get through.'),
    {
      ...medium,
      path: ['limit'],
      weakens: raised,
      when: isOn,
      title: 'A WAF threshold is raised',
      effect: 'A client may attack more often before it is flagged.',
    },
  ],
  'waf-redaction': ['field', 'type'].map((name) => ({
    ...medium,
    path: [name],
    weakens: changes,
    title: 'A redaction hides another field',
    effect: 'The field that it hides now is sent to Fastly in clear.',
  })),
};

export const HAZARDS: HazardRule[] = [
  ...Object.entries(SAFEGUARDS).map(([kind, safeguards]) =>
    onEdit({ [kind]: [] }, (change) => {
      const { address, before, after } = change;
      return checkSafeguards(safeguards, { address, name: nameOf(change), before: before.fields, after: after.fields });
    }),
  ),
  onDestroy({ 'waf-workspace': [] }, (change) => [
    {
      rule: WAF_DISABLED,
      severity: 'high',
      path: [],
      title: `The WAF workspace ${nameOf(change)} is ${destroyedOrReplaced(change)}`,
      message: `The apply deletes workspace ${nameOf(change)} with its rules and lists, so the services that use it lose their WAF.`,
      advice: howToForget(change),
    },
  ]),
  onWrite({ 'waf-rule': [], 'waf-account-rule': [] }, ({ before, after }) =>
    exempts(after.fields) && !exempts(before?.fields) && !blocks(before?.fields) ? [newExemption(after)] : [],
  ),
];

function newExemption({ fields, address }: Resource): UnplacedHazard {
  return {
    ...medium,
    path: ['action'],
    title: 'A rule lets requests past the WAF',
    message: `Rule ${quoted(textAt(fields, 'description') || address)} exempts the requests that it matches from blocking or from a signal.`,
    advice: CHECK_INTENT,
  };
}
