// A WAF with one object of each type, in front of the shop.
import { when } from '../../../mocks/fastly/ngwaf/console.ts';
import { wafResource } from '../../../mocks/fastly/ngwaf/terraform.ts';
import { subjectOf } from '../../../src/core/diff/keys.ts';
import { fastly } from '../../contract/cdns/fastly.ts';
import { type FamilyCases, familyWorld, type TypeCase } from '../../contract/families/suite.ts';

export const header = (name, value) => ({
  type: 'multival',
  field: 'request_header',
  operator: 'exists',
  group_operator: 'all',
  conditions: [when('name', name), when('value_string', value)],
});
export const anyOf = (...conditions) => ({ type: 'group', group_operator: 'any', conditions });

const RULE = {
  type: 'request',
  description: 'Block the admin pages',
  enabled: true,
  actions: [{ type: 'block' }],
  conditions: [when('path', '/admin'), anyOf(when('country', 'AD'), header('x-env', 'test')), header('x-app', 'old')],
};
const LIST = { name: 'Bad addresses', type: 'ip', description: 'Seen attacking', entries: ['192.0.2.1', '192.0.2.2'] };
const SIGNAL = { name: 'Login', description: 'A login attempt' };
const webhook = { webhook: 'https://hooks.example.com/SECRET-1' };

export const ALERTS = {
  datadog: { key: 'SECRET-1', site: 'us1' },
  jira: {
    host: 'https://jira.example.com',
    project: 'SEC',
    issue_type: 'task',
    username: 'SECRET-ana',
    key: 'SECRET-2',
  },
  mailing_list: { address: 'SECRET-ana@example.com' },
  microsoft_teams: webhook,
  opsgenie: { key: 'SECRET-3' },
  pagerduty: { key: 'SECRET-4' },
  slack: webhook,
  webhook,
};

/** By type: its collection, its fields, one edit, and the difference that this makes. */
const OBJECTS = {
  workspace_rule: ['rules', RULE, { enabled: false }, 'changed enabled'],
  workspace_list: ['lists', LIST, { entries: ['192.0.2.1'] }, 'removed entries > 192.0.2.2'],
  workspace_signal: ['signals', SIGNAL, { description: '' }, 'changed description'],
  thresholds: [
    'thresholds',
    { name: 'Injection', enabled: true, action: 'block', signal: 'SQLI', limit: 10, interval: 60 },
    { action: 'log' },
    'changed action',
  ],
  redaction: ['redactions', { field: 'card', type: 'request_parameter' }, { field: 'other' }, 'changed field'],
  ...Object.fromEntries(
    Object.entries(ALERTS).map(([name, config]) => {
      const [field] = Object.keys(config);
      const alert = { type: name.replace('_', ''), description: name, config, events: ['flag'] };
      return [
        `alert_${name}_integration`,
        ['alerts', alert, { config: { ...config, [field]: 'x' } }, `changed ${field}`],
      ];
    }),
  ),
  account_rule: ['rules', RULE, { actions: [{ type: 'allow' }] }, 'changed action > block > type'],
  account_list: ['lists', LIST, { entries: [...LIST.entries, '192.0.2.3'] }, 'added entries > 192.0.2.3'],
  account_signal: ['signals', SIGNAL, { description: 'Other' }, 'changed description'],
};

export function create({ account }, type, fields = {}) {
  const [collection, usual] = OBJECTS[type];
  return account.waf.create(collection, type.startsWith('account') ? undefined : 'prod', { ...usual, ...fields });
}

function caseOf(type, edit, finds): TypeCase {
  return {
    edit: { make: ({ account, waf }) => account.waf.change(waf[type], edit), finds },
    remove: ({ account, waf }) => account.waf.delete(waf[type]),
    stranger(world) {
      const { workspace, id } = create(world, type, OBJECTS[type][1].name && { name: 'Stray' });
      return workspace ? `${workspace}/${id}` : id;
    },
    destroying: `fastly/waf-${type
      .replace(/^workspace_|s$/, '')
      .replace(/^alert_(.+)_integration$/, '$1_alert')
      .replaceAll('_', '-')}-destroyed`,
  };
}

const patch = (id) => ({ name: 'virtual-patches', workspace: 'prod', id });

export const NGWAF: FamilyCases = {
  cdn: fastly,
  arrange(world) {
    const { waf } = world.account;
    const workspace = waf.createWorkspace('Production', { attack_signal_thresholds: { one_minute: 50 } }, 'prod');
    waf.change(patch('CVE-2021-44228'), { enabled: true, mode: 'block' });
    const others = Object.keys(OBJECTS).map((type) => [type, create(world, type)]);
    return { waf: { workspace, virtual_patches: patch('CVE-2021-44228'), ...Object.fromEntries(others) } };
  },
  resources: ({ account, waf }) => Object.entries(waf).map(([name, ref]) => wafResource(account.waf, ref, { name })),
  calls: /^\/ngwaf\//,
  grant: /access to the Next-Gen WAF/,
  types: {
    fastly_ngwaf_workspace: {
      ...caseOf('workspace', { mode: 'log' }, 'changed mode'),
      stranger: ({ account }) => account.waf.createWorkspace('Stray').id,
      destroying: 'fastly/waf-disabled',
    },
    fastly_ngwaf_virtual_patches: {
      edit: caseOf('virtual_patches', { mode: 'log' }, 'changed action').edit,
      remove: { none: 'Every workspace has every patch.' },
      stranger({ account }) {
        account.waf.change(patch('CVE-2017-5638'), { enabled: true });
        return 'prod/CVE-2017-5638';
      },
      destroying: 'fastly/waf-virtual-patch-destroyed',
    },
    ...Object.fromEntries(
      Object.entries(OBJECTS).map(([type, [, , edit, finds]]) => [`fastly_ngwaf_${type}`, caseOf(type, edit, finds)]),
    ),
  },
};

/** It looks at the unit of one object, which has `fields` in state. `edit` and `live` are about that object. */
export async function wafWorld(type = 'workspace', fields = {}, options = undefined) {
  const world = await familyWorld(NGWAF, options);
  const ref = world.waf[type];
  const edit = (changes) => world.account.as('Marco').waf.change(ref, changes);
  world.account.waf.change(ref, fields);
  world.record();
  world.service = { provider: 'fastly', id: ref.workspace ?? ref.id };
  return Object.assign(world, {
    edit,
    live: () => world.account.waf.show(ref),
    prepare: (offer) => world.engine.repairs.prepare({ service: world.service, offer }, 'ana'),
    /** Prepares the restore of the differences that `isTicked`. */
    async tick(isTicked = (_difference) => true) {
      const selection = (await world.scan()).report.resources.flatMap(({ key, differences, absorbed }) =>
        [...differences, ...absorbed].filter(isTicked).map((difference) => subjectOf(key, difference)),
      );
      return world.engine.repairs.prepare({ service: world.service, offer: 'restore', selection }, 'ana');
    },
  });
}
