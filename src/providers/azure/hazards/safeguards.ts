// Front Door's protective settings. What a WAF policy's rules stop is in `firewalls.ts`.

import type { RuleResult } from '../../../core/review/hazard.ts';
import {
  checkSafeguards,
  descends,
  optedOut,
  raised,
  removed,
  type Safeguard,
  shrunk,
  switchedOff,
} from '../../../core/review/safeguard.ts';
import { own } from '../../../core/value/json.ts';
import { keysAt, valueAt } from '../../../core/value/value.ts';
import { checkElements } from '../../kit/hazards/elements.ts';
import { type Kind, titleOf } from '../ids.ts';
import { WEAKENED } from './firewalls.ts';
import type { PlannedProfiles, ProfileRule } from './planned-profiles.ts';

const TLS_WEAKENED = 'azure/tls-weakened';
const PROTECTION_REMOVED = 'azure/protection-removed';

const IN_CLEAR = {
  rule: TLS_WEAKENED,
  severity: 'high',
  title: 'The origin is reached without TLS',
  effect: 'Requests travel to the origin in clear.',
} as const;

const SCRUBBING = {
  rule: PROTECTION_REMOVED,
  severity: 'medium',
  title: 'Logs are scrubbed less',
  effect: 'Values that are kept out of the logs now are written to them.',
} as const;

const OF_A_RULE: readonly Safeguard[] = [
  ['actions', 'route_configuration_override_action', 'forwarding_protocol'],
  ['actions', 'route_configuration_override', 'origin_group', 'forwarding_protocol'],
].map((path) => ({ ...IN_CLEAR, path, weakens: (was, becomes) => Boolean(was) && becomes === 'HttpOnly' }));

const SAFEGUARDS: Partial<Record<Kind, readonly Safeguard[]>> = {
  profile: [{ ...SCRUBBING, path: ['log_scrubbing_rule'], weakens: shrunk }],
  route: [
    { ...IN_CLEAR, path: ['forwarding_protocol'], weakens: (_, becomes) => becomes === 'HttpOnly' },
    {
      ...IN_CLEAR,
      path: ['forwarding_protocol'],
      weakens: (was) => was === 'HttpsOnly',
      // Where every request arrives over HTTPS, matching it is no different.
      when: (route) =>
        valueAt(route, 'https_redirect_enabled') !== true && keysAt(route, 'supported_protocols').join() !== 'Https',
    },
  ],
  rule: OF_A_RULE,
  origin: [
    {
      path: ['certificate_name_check_enabled'],
      rule: TLS_WEAKENED,
      severity: 'high',
      weakens: optedOut,
      title: "An origin's certificate name is no longer checked",
      effect: 'Anyone on the way to the origin can pose as it.',
    },
    {
      path: ['private_link'],
      rule: PROTECTION_REMOVED,
      severity: 'high',
      weakens: removed,
      title: 'An origin loses its Private Link',
      effect: 'Requests go to its public address, and fail if it has none.',
    },
  ],
  'origin-group': [
    {
      path: ['health_probe'],
      rule: PROTECTION_REMOVED,
      severity: 'medium',
      weakens: removed,
      title: 'An origin group loses its health probe',
      effect: 'An origin that is down keeps getting requests.',
    },
  ],
  'custom-domain': [
    {
      path: ['tls', 'minimum_version'],
      rule: TLS_WEAKENED,
      severity: 'high',
      weakens: descends(['TLS10', 'TLS12', 'TLS13'], 'TLS12'),
      title: "A domain's minimum TLS version is lowered",
      effect: 'Clients may use a version that is refused now.',
    },
    {
      path: ['tls', 'cipher_suite', 'type'],
      rule: TLS_WEAKENED,
      severity: 'medium',
      weakens: descends(['TLS10_2019', 'TLS12_2022', 'TLS12_2023'], 'TLS12_2022'),
      title: 'A domain accepts older ciphers',
      effect: 'Clients may use a cipher that is refused now.',
    },
  ],
  'firewall-policy': [
    { ...SCRUBBING, path: ['log_scrubbing', 'enabled'], weakens: switchedOff },
    {
      ...SCRUBBING,
      path: ['log_scrubbing', 'scrubbing_rule'],
      weakens: shrunk,
      when: (policy) => valueAt(policy, 'log_scrubbing', 'enabled') === true,
    },
  ],
};

const OF_A_WAF_RULE: readonly Safeguard[] = [
  {
    path: ['rate_limit_threshold'],
    rule: WEAKENED,
    severity: 'medium',
    weakens: raised,
    when: (rule) => valueAt(rule, 'type') === 'RateLimitRule' && valueAt(rule, 'enabled') !== false,
    title: 'A rate limit is raised',
    effect: 'A client may send more before it is stopped.',
  },
];

export const SAFEGUARD_RULES: ProfileRule[] = [{ check: weakenedSettings, reads: {} }];

function weakenedSettings({ before, written }: PlannedProfiles): RuleResult[] {
  return written.flatMap(({ change: { address }, part: { id, fields } }) => {
    const earlier = before.get(id);
    if (!earlier || earlier.owner.fault) return [];
    const part = { address, name: titleOf(id), before: earlier.fields, after: fields };
    return [
      ...checkSafeguards(own(SAFEGUARDS, id.kind) ?? [], part),
      ...checkElements(OF_A_RULE, part, 'rule'),
      ...checkElements(OF_A_WAF_RULE, part, 'custom_rule'),
    ];
  });
}
