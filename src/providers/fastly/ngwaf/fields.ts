import {
  block,
  bool,
  collection,
  type FieldTable,
  inSomeReleases,
  int,
  prose,
  type ScalarField,
  secret,
  set,
  text,
} from '../../../core/value/fields.ts';
import { isBlank } from '../../../core/value/value.ts';

const HIGH = { severity: 'high' } as const;
const description = prose({ severity: 'low' });
const appliesTo = set({ ...HIGH, pulumi: 'appliesTos', keepsOrder: true });

export const IN_WORKSPACE: FieldTable = { workspace_id: text({ uncompared: true }) };

/** Where Fastly has no value, the provider stores this one. */
const orUnset = (stored: number): ScalarField => int({ equivalent: (state, live) => state === stored && live === 0 });

export const WORKSPACE: FieldTable = {
  name: text({ severity: 'low' }),
  description,
  mode: text(HIGH),
  attack_signal_thresholds: block(
    { one_minute: orUnset(1), ten_minutes: orUnset(60), one_hour: orUnset(100), immediate: bool() },
    { leftToCdn: isBlank },
  ),
  client_ip_headers: set({ ...HIGH, keepsOrder: true }),
  ip_anonymization: text(),
  default_blocking_response_code: int(),
  default_redirect_url: inSomeReleases(prose()),
};

/** Set on the conditions beside one that names a header, a cookie or a parameter whose name says secret. */
export const TESTS_SECRET = '__tests_secret';

const condition = collection(
  { field: text(), operator: text(), value: prose({ isSecretIn: (one) => one[TESTS_SECRET] === true }) },
  { ...HIGH, key: ({ field }) => field },
);

const multivalCondition = inSomeReleases(
  collection(
    { field: text(), operator: text(), group_operator: text(), condition },
    { ...HIGH, key: ({ field }) => field },
  ),
);

const RULE: FieldTable = {
  type: text(HIGH),
  description,
  enabled: bool(HIGH),
  group_operator: text(HIGH),
  request_logging: text({ severity: 'low' }),
  condition,
  group_condition: collection(
    { group_operator: text(), condition, multival_condition: multivalCondition },
    { ...HIGH, key: ({ group_operator }) => group_operator },
  ),
  multival_condition: multivalCondition,
};

const byType = { ...HIGH, key: ({ type }: { type?: unknown }): unknown => type };
const ACTION = { type: text(), signal: text() };

export const ACCOUNT_RULE: FieldTable = { ...RULE, action: collection(ACTION, byType), applies_to: appliesTo };

export const WORKSPACE_RULE: FieldTable = {
  ...RULE,
  action: collection(
    {
      ...ACTION,
      allow_interactive: inSomeReleases(bool()),
      deception_type: inSomeReleases(text()),
      redirect_url: prose(),
      response_code: int(),
    },
    byType,
  ),
  rate_limit: inSomeReleases(
    block(
      {
        signal: text(),
        threshold: int(),
        interval: int(),
        duration: int(),
        // The provider cannot set `signal`, but an undo must put it back.
        client_identifiers: collection(
          { type: text(), name: text(), key: text(), signal: inSomeReleases(text()) },
          byType,
        ),
      },
      HIGH,
    ),
  ),
};

export const LIST: FieldTable = {
  name: text(),
  type: text(),
  description,
  entries: set({ ...HIGH, keepsOrder: true }),
};

export const SIGNAL: FieldTable = { name: text(), description };

export const ACCOUNT_SIGNAL: FieldTable = { ...SIGNAL, applies_to: appliesTo };

export const THRESHOLD: FieldTable = {
  name: text({ severity: 'low' }),
  enabled: bool(HIGH),
  action: text(HIGH),
  signal: text(HIGH),
  limit: int(),
  interval: int(),
  duration: orUnset(86_400),
  dont_notify: bool(),
};

export const REDACTION: FieldTable = { field: text(HIGH), type: text(HIGH) };

export const VIRTUAL_PATCH: FieldTable = { enabled: bool(HIGH), action: text({ ...HIGH, api: 'mode' }) };

export interface Integration {
  /** In the middle of its Terraform type. Without the underscore, it is the API's `type`. */
  name: string;
  label: string;
  /** What the API has under `config`. People's addresses and logins are masked like keys. */
  config: FieldTable;
}

export const INTEGRATIONS: readonly Integration[] = [
  { name: 'datadog', label: 'Datadog', config: { key: secret(), site: text() } },
  {
    name: 'jira',
    label: 'Jira',
    config: { host: text(), project: text(), issue_type: text(), username: secret(), key: secret() },
  },
  { name: 'mailing_list', label: 'mailing list', config: { address: secret() } },
  { name: 'microsoft_teams', label: 'Microsoft Teams', config: { webhook: secret() } },
  { name: 'opsgenie', label: 'Opsgenie', config: { key: secret() } },
  { name: 'pagerduty', label: 'PagerDuty', config: { key: secret() } },
  { name: 'slack', label: 'Slack', config: { webhook: secret() } },
  { name: 'webhook', label: 'webhook', config: { webhook: secret() } },
];

export function alertFields({ config }: Integration): FieldTable {
  return { description, ...config };
}
