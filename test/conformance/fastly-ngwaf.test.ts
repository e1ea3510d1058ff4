import { when } from '../../mocks/fastly/ngwaf/console.ts';
import { wafResource } from '../../mocks/fastly/ngwaf/terraform.ts';
import * as tables from '../../src/providers/fastly/ngwaf/fields.ts';
import { ALERTS, anyOf, header, wafWorld } from '../providers/fastly/ngwaf.ts';
import { conforms, fieldsOf } from './suite.ts';

const LIMITING = {
  type: 'rate_limit',
  actions: [{ type: 'block_signal', signal: 'site.login' }],
  rate_limit: { signal: 'site.login', threshold: 5, interval: 60, duration: 300, client_identifiers: [{ type: 'ip' }] },
};

/** `at` is where the API has the value, and `path` where the difference is. A function edits what is there. */
function edit(type, field, at, value, { path = field, kind = 'changed', has = undefined, ...more } = {}) {
  return {
    ...more,
    field: `${type} > ${field}`,
    createWorld: () => wafWorld(type, has),
    finds: [`${kind} ${path}`],
    drift(world) {
      const [live, keys] = [world.live(), at.split('.')];
      const owner = keys.slice(0, -1).reduce((inner, key) => inner[key], live);
      owner[keys.at(-1)] = typeof value === 'function' ? value(owner[keys.at(-1)]) : value;
      world.edit({ [keys[0]]: live[keys[0]] });
    },
  };
}

const values = (type, fields) => Object.entries(fields).map(([name, value]) => edit(type, name, name, value));

/** The cases of a list of elements: one is added, and each of `changes` is made in the element with `key`. */
function elements({ field, path = field, at, index, key, extra: [extraKey, extra], changes, ...more }) {
  return [
    edit('workspace_rule', field, at, (list) => [...list, extra], {
      ...more,
      kind: 'added',
      path: `${path} > ${extraKey}`,
    }),
    ...Object.entries(changes).map(([name, value]) =>
      edit('workspace_rule', `${field} > ${name}`, `${at}.${index}.${name}`, value, {
        ...more,
        path: `${path} > ${key} > ${name}`,
      }),
    ),
  ];
}

const singles = (field, path, at, key) =>
  elements({
    ...{ field: `${field}condition`, path: `${path}condition`, at, index: 0, key },
    extra: ['method', when('method', 'PUT')],
    changes: { field: 'domain', operator: 'like', value: 'other' },
  });

const multivals = (field, path, at, index) => [
  ...elements({
    ...{ field: `${field}multival_condition`, path: `${path}multival_condition`, at, index, key: 'request_header' },
    extra: ['request_cookie', { ...header('a', 'b'), field: 'request_cookie' }],
    changes: { field: 'post_parameter', operator: 'does_not_exist', group_operator: 'any' },
  }),
  ...singles(
    `${field}multival_condition > `,
    `${path}multival_condition > request_header > `,
    `${at}.${index}.conditions`,
    'name',
  ),
];

const THRESHOLDS = { one_minute: 500, ten_minutes: 600, one_hour: 700, immediate: true };
const NOT_RENAMED = 'Fastly takes no change to it.';

conforms({
  name: "Fastly's Next-Gen WAF",
  createWorld: wafWorld,
  // As the provider would read it, which does not tell a value that is blank from one that is left out.
  served: ({ account, waf }) => Object.values(waf).map((ref) => wafResource(account.waf, ref)),
  fields: [
    ...Object.entries({
      workspace: tables.WORKSPACE,
      workspace_rule: tables.WORKSPACE_RULE,
      workspace_list: tables.LIST,
      thresholds: tables.THRESHOLD,
      redaction: tables.REDACTION,
      virtual_patches: tables.VIRTUAL_PATCH,
      account_signal: tables.ACCOUNT_SIGNAL,
      // Its other fields are among those of a workspace's rule.
      account_rule: { applies_to: tables.ACCOUNT_RULE.applies_to },
    }).flatMap(([type, table]) => fieldsOf(type, table)),
    ...tables.INTEGRATIONS.flatMap(({ name, config }) => fieldsOf(`alert_${name}_integration`, config)),
  ],
  fixed: {
    'workspace_rule > rate_limit > client_identifiers > signal':
      'No state has it, so it differs only together with the type, which ngwaf-rules.test.ts covers.',
    'workspace_list > name': NOT_RENAMED,
    'workspace_list > type': NOT_RENAMED,
    'account_signal > name': NOT_RENAMED,
  },
  cases: [
    ...values('workspace', {
      ...{ name: 'Other', description: 'Other', mode: 'off', ip_anonymization: 'hashed' },
      ...{ default_blocking_response_code: 429, default_redirect_url: 'https://example.com/blocked' },
    }),
    edit('workspace', 'client_ip_headers', 'client_ip_headers', ['X-Real-IP'], {
      kind: 'added',
      path: 'client_ip_headers > X-Real-IP',
    }),
    ...Object.entries(THRESHOLDS).map(([name, value]) =>
      edit('workspace', `attack_signal_thresholds > ${name}`, `attack_signal_thresholds.${name}`, value),
    ),
    ...values('workspace_rule', {
      description: 'Other',
      enabled: false,
      group_operator: 'any',
      request_logging: 'none',
    }),
    edit('workspace_rule', 'type', 'type', 'signal', { has: LIMITING, unrepairable: /Run an apply/ }),
    ...singles('', '', 'conditions', 'path'),
    ...multivals('', '', 'conditions', 2),
    ...elements({
      ...{ field: 'group_condition', at: 'conditions', index: 1, key: 'any' },
      extra: ['all', { ...anyOf(when('method', 'PUT')), group_operator: 'all' }],
      changes: { group_operator: 'all' },
    }),
    ...singles('group_condition > ', 'group_condition > any > ', 'conditions.1.conditions', 'country'),
    ...multivals('group_condition > ', 'group_condition > any > ', 'conditions.1.conditions', 1),
    ...elements({
      ...{ field: 'action', at: 'actions', index: 0, key: 'block' },
      extra: ['add_signal', { type: 'add_signal', signal: 'site.login' }],
      changes: {
        ...{ type: 'allow', signal: 'site.login', allow_interactive: true, deception_type: 'invalid_login_response' },
        ...{ redirect_url: 'https://example.com/', response_code: 302 },
      },
    }),
    ...Object.entries({ signal: 'site.other', threshold: 50, interval: 600, duration: 600 }).map(([name, value]) =>
      edit('workspace_rule', `rate_limit > ${name}`, `rate_limit.${name}`, value, { has: LIMITING }),
    ),
    ...elements({
      ...{ field: 'rate_limit > client_identifiers', at: 'rate_limit.client_identifiers', index: 0, key: 'ip' },
      has: LIMITING,
      extra: ['request_header', { type: 'request_header', name: 'x-user' }],
      changes: { type: 'request_cookie', name: 'session', key: 'user' },
    }),
    edit('account_rule', 'applies_to', 'scope.applies_to', ['prod'], {
      has: { scope: { type: 'account', applies_to: ['prod', 'trial'] } },
      kind: 'removed',
      path: 'applies_to > trial',
    }),
    ...values('workspace_list', { description: '' }),
    edit('workspace_list', 'entries', 'entries', ['192.0.2.1'], { kind: 'removed', path: 'entries > 192.0.2.2' }),
    ...values('account_signal', { description: 'Other' }),
    edit('account_signal', 'applies_to', 'scope.applies_to', ['*', 'prod'], {
      kind: 'added',
      path: 'applies_to > prod',
      unrepairable: /Run an apply/,
    }),
    ...values('thresholds', {
      ...{ name: 'Other', enabled: false, action: 'log', signal: 'XSS' },
      ...{ limit: 100, interval: 600, duration: 60, dont_notify: true },
    }),
    ...values('redaction', { field: 'other', type: 'request_header' }),
    ...values('virtual_patches', { enabled: false }),
    edit('virtual_patches', 'action', 'mode', 'log'),
    ...Object.entries(ALERTS).flatMap(([name, config]) =>
      Object.entries(config).map(([field, value]) =>
        edit(`alert_${name}_integration`, field, `config.${field}`, `${value}-2`, {
          irreversible: value.includes('SECRET') ? /is a secret/ : undefined,
        }),
      ),
    ),
  ],
});
