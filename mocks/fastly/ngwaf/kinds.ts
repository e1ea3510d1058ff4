// What the Next-Gen WAF takes for each kind of object, and how it shows one.
import { badRequest } from '../errors.ts';
import type { Input } from '../schema/fields.ts';

export interface WafKind {
  readonly required: readonly string[];
  /** The other fields that it takes, each with its default if it has one. */
  readonly optional?: Input;
  /** A change to these is passed over. */
  readonly fixed?: readonly string[];
  /** What the event log calls it, where that is known. */
  readonly event?: string;
  /** Left out, the list has no limit. */
  readonly pageSize?: number;
  readonly hasPages?: boolean;
  /** It shows no `updated_at`. */
  readonly isUndated?: boolean;
  check?(fields: Input, sent: Input, isNew: boolean): void;
  /** The fields that Fastly works out from the others. `workspace` is absent for the account's objects. */
  derived?(fields: Input, workspace?: string): Input;
}

export type WafCollection = keyof typeof WAF_KINDS;

export function referenceOf({ name }: Input, workspace?: string): string {
  return `${workspace ? 'site' : 'corp'}.${String(name).toLowerCase().replaceAll(' ', '-')}`;
}

function oneOf(name: string, value: unknown, allowed: readonly string[]): void {
  if (!allowed.includes(String(value))) throw badRequest(`Invalid value for '${name}'`);
}

export function withoutZeros(object: unknown): Input {
  return Object.fromEntries(Object.entries(object ?? {}).filter(([, value]) => value));
}

const CONDITION_KEYS: Readonly<Record<string, readonly string[]>> = {
  single: ['field', 'operator', 'type', 'value'],
  group: ['conditions', 'group_operator', 'type'],
  multival: ['conditions', 'field', 'group_operator', 'operator', 'type'],
};

function checkConditions(conditions: unknown, allowed: readonly string[]): void {
  for (const condition of conditions as Input[]) {
    const type = String(condition.type);
    oneOf('type', type, allowed);
    if (Object.keys(condition).sort().join() !== CONDITION_KEYS[type]?.join()) throw badRequest('Invalid condition');
    if (type !== 'single')
      checkConditions(condition.conditions, type === 'group' ? ['single', 'multival'] : ['single']);
  }
}

export const WAF_KINDS = {
  workspaces: {
    required: ['name', 'description', 'mode'],
    optional: {
      attack_signal_thresholds: {},
      client_ip_headers: [],
      default_blocking_response_code: 406,
      default_redirect_url: undefined,
      ip_anonymization: null,
    },
    event: 'workspace',
    pageSize: 100,
    hasPages: true,
    check: ({ mode }) => oneOf('mode', mode, ['block', 'log', 'off']),
    derived: (fields) => ({
      attack_signal_thresholds: withoutZeros(fields.attack_signal_thresholds),
      default_redirect_url: fields.default_redirect_url || undefined,
      ip_anonymization: fields.ip_anonymization || null,
    }),
  },
  rules: {
    required: ['type', 'scope', 'actions'],
    optional: {
      enabled: false,
      description: '',
      group_operator: 'all',
      conditions: [],
      request_logging: undefined,
      rate_limit: undefined,
    },
    event: 'rule',
    pageSize: 100,
    hasPages: true,
    check({ type, conditions }, sent, isNew): void {
      checkConditions(conditions, Object.keys(CONDITION_KEYS));
      if (type === 'templated_signal' && sent.actions && !isNew)
        throw badRequest('templateSignal rules expect no actions');
    },
    derived: (rule) => (rule.type === 'request' ? { request_logging: rule.request_logging || 'sampled' } : {}),
  },
  lists: {
    required: ['name', 'type', 'entries'],
    optional: { description: '' },
    fixed: ['name', 'type'],
    event: 'list',
    derived: (list, workspace) => ({
      reference_id: referenceOf(list, workspace),
      scope: { type: workspace ? 'workspace' : 'account' },
    }),
  },
  signals: {
    required: ['name'],
    optional: { description: '', scope: undefined },
    fixed: ['name'],
    event: 'custom_signal',
    pageSize: 100,
    derived: (signal, workspace) => ({
      reference_id: referenceOf(signal, workspace),
      scope: signal.scope ?? { type: workspace ? 'workspace' : 'account', applies_to: [workspace ?? '*'] },
    }),
  },
  thresholds: {
    required: ['name', 'action', 'signal', 'limit', 'interval'],
    optional: { enabled: false, duration: 0, dont_notify: false },
    pageSize: 10,
    isUndated: true,
  },
  redactions: {
    required: ['field', 'type'],
    pageSize: 10,
    isUndated: true,
    check: ({ type }) => oneOf('type', type, ['request_parameter', 'request_header', 'response_header']),
  },
  'virtual-patches': {
    required: ['mode'],
    optional: { enabled: false, description: '' },
    fixed: ['description'],
    pageSize: 100,
    isUndated: true,
    check: ({ mode }) => oneOf('mode', mode, ['block', 'log']),
    derived: () => ({ created_at: undefined }),
  },
  alerts: {
    required: ['type', 'config', 'events'],
    optional: { description: '' },
    fixed: ['type', 'description'],
    pageSize: 100,
    isUndated: true,
    derived: () => ({ created_by: 'ana@example.com', last_status_code: 0 }),
  },
} as const satisfies Record<string, WafKind>;

/** Every workspace has these from the start. */
export const VIRTUAL_PATCHES = ['CVE-2017-5638', 'CVE-2019-5418', 'CVE-2021-44228'];
