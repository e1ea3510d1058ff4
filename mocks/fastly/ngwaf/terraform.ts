// What the provider's reads write to state for the Next-Gen WAF's objects.
import type { Input } from '../schema/fields.ts';
import {
  type Attributes,
  identifier,
  type Placement,
  type StateResource,
  stateResource,
} from '../terraform/document.ts';
import type { WafConsole } from './console.ts';
import type { WafCollection } from './kinds.ts';
import type { WafRef } from './objects.ts';

const ALERT_NAMES: Input = { mailinglist: 'mailing_list', microsoftteams: 'microsoft_teams' };

/** The fields that `zeros` has, each with that value where the object has none. */
function pick(object: unknown, zeros: Input): Attributes {
  return Object.fromEntries(Object.entries(zeros).map(([key, zero]) => [key, (object as Input)[key] || zero]));
}

const texts = (...keys: string[]): Input => Object.fromEntries(keys.map((key) => [key, '']));
const listIn = (value: unknown): Input[] => (value ?? []) as Input[];

function conditionsOf({ conditions }: Input, ...types: string[]): Attributes {
  const flat = (one: Input): Attributes => {
    if (one.type === 'single') return pick(one, texts('field', 'operator', 'value'));
    return one.type === 'group'
      ? { group_operator: one.group_operator, ...conditionsOf(one, 'single', 'multival') }
      : { ...pick(one, texts('field', 'operator', 'group_operator')), ...conditionsOf(one, 'single') };
  };
  return Object.fromEntries(
    types.map((type) => [
      type === 'single' ? 'condition' : `${type}_condition`,
      listIn(conditions)
        .filter((one) => one.type === type)
        .map(flat),
    ]),
  );
}

function rule(live: Input, isOfWorkspace: boolean): Attributes {
  const ofWorkspace = { allow_interactive: false, response_code: 0, ...texts('deception_type', 'redirect_url') };
  const limit = live.rate_limit as Input | undefined;
  const limits = listIn(limit && [limit]).map((one) => ({
    ...pick(one, { signal: '', threshold: 0, interval: 0, duration: 0 }),
    client_identifiers: listIn(one.client_identifiers).map((client) => pick(client, texts('type', 'name', 'key'))),
  }));
  return {
    ...pick(live, { enabled: false, ...texts('type', 'description', 'group_operator', 'request_logging') }),
    ...conditionsOf(live, 'single', 'group', 'multival'),
    action: listIn(live.actions).map((one) =>
      pick(one, { ...texts('type', 'signal'), ...(isOfWorkspace && ofWorkspace) }),
    ),
    ...(isOfWorkspace ? { rate_limit: limits } : pick(live.scope, { applies_to: [] })),
  };
}

const RECORDED: Record<WafCollection, (live: Input, scope: string) => [type: string, Attributes]> = {
  workspaces: (live) => [
    'workspace',
    {
      ...pick(live, texts('name', 'description', 'mode', 'ip_anonymization', 'default_redirect_url')),
      ...pick(live, { client_ip_headers: [], default_blocking_response_code: 0 }),
      attack_signal_thresholds: [
        pick(live.attack_signal_thresholds, { one_minute: 1, ten_minutes: 60, one_hour: 100, immediate: false }),
      ],
    },
  ],
  rules: (live, scope) => [`${scope}_rule`, rule(live, scope === 'workspace')],
  lists: (live, scope) => [
    `${scope}_list`,
    pick(live, {
      ...texts('name', 'type', 'description'),
      entries: [],
      ...(scope === 'account' && { applies_to: ['*'] }),
    }),
  ],
  signals: (live, scope) => [
    `${scope}_signal`,
    {
      ...pick(live, texts('name', 'description', 'reference_id')),
      ...(scope === 'account' && pick(live.scope, { applies_to: [] })),
    },
  ],
  thresholds: (live) => [
    'thresholds',
    pick(live, {
      ...texts('name', 'action', 'signal'),
      ...{ enabled: false, dont_notify: false, limit: 0, interval: 0, duration: 86_400 },
    }),
  ],
  redactions: (live) => ['redaction', pick(live, texts('field', 'type'))],
  'virtual-patches': ({ id, enabled, mode }) => ['virtual_patches', { virtual_patch_id: id, enabled, action: mode }],
  alerts: ({ type, description, config }) => [
    `alert_${ALERT_NAMES[String(type)] ?? type}_integration`,
    { description, ...(config as Input) },
  ],
};

export function wafResource(waf: WafConsole, ref: WafRef, placement: Placement = {}): StateResource {
  const { name, workspace, id } = ref;
  const live = waf.show(ref);
  const [type, fields] = RECORDED[name](live, workspace ? 'workspace' : 'account');
  const attributes = { id, ...(workspace && { workspace_id: workspace }), ...fields };
  const sensitive = ['key', 'webhook', ...(name === 'lists' ? ['applies_to'] : [])].filter((key) => key in attributes);
  const inCode = identifier(String(live.name || live.description || live.field || id));
  return stateResource(`fastly_ngwaf_${type}`, attributes, { name: inCode, ...placement }, sensitive);
}
