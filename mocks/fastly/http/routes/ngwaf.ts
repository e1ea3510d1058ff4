// The Next-Gen WAF's workspaces, and the lists and rules of a workspace or of the whole account.
import { badRequest } from '../../errors.ts';
import type { AccountRecord } from '../../model.ts';
import { getRecord } from '../../rules/records.ts';
import type { Call } from '../call.ts';
import { pageOf, positiveParam } from '../paging.ts';
import { type RecordKind, recordRoutes } from '../records.ts';
import type { Routes } from '../router.ts';
import { dates } from '../views.ts';

const ACCOUNT = '/ngwaf/v1';
const WORKSPACES = `${ACCOUNT}/workspaces`;

const workspaces = inNgwaf({
  path: WORKSPACES,
  required: ['name', 'description', 'mode'],
  optional: {
    attack_signal_thresholds: {},
    client_ip_headers: undefined,
    default_blocking_response_code: 406,
    default_redirect_url: undefined,
    ip_anonymization: null,
  },
  check: ({ mode }) => {
    if (!['block', 'log', 'off'].includes(String(mode))) throw badRequest("Invalid value for 'mode'");
  },
});

export const ngwafRoutes: Routes = { ...workspaces, ...scoped(ACCOUNT), ...scoped(`${WORKSPACES}/:workspace`) };

function scoped(owner: string): Routes {
  const isAccount = owner === ACCOUNT;
  const type = isAccount ? 'account' : 'workspace';
  const under = (name: string): Pick<RecordKind, 'path' | 'collection'> => ({
    path: `${owner}/${name}`,
    collection: ({ ctx, param }) =>
      `${isAccount ? ACCOUNT : `${WORKSPACES}/${getRecord(ctx.data, WORKSPACES, param('workspace')).id}`}/${name}`,
  });
  return {
    ...inNgwaf({ ...under('lists'), required: ['name', 'type', 'entries'], optional: { description: '' } }, (list) => ({
      reference_id: `${isAccount ? 'corp' : 'site'}.${String(list.name).toLowerCase().replaceAll(' ', '-')}`,
      scope: { type },
    })),
    ...inNgwaf(
      {
        ...under('rules'),
        required: ['type', 'scope', 'actions'],
        optional: {
          enabled: false,
          description: '',
          group_operator: 'all',
          conditions: [],
          request_logging: undefined,
          rate_limit: undefined,
        },
      },
      (rule) => (rule.type === 'request' ? { request_logging: rule.request_logging || 'sampled' } : {}),
    ),
  };
}

/** `derived` gives the fields that Fastly works out from the others. */
function inNgwaf(
  kind: Omit<RecordKind, 'view' | 'list'>,
  derived?: (fields: AccountRecord['fields']) => object,
): Routes {
  const view = (record: AccountRecord): object => ({
    ...dates(record),
    ...record.fields,
    ...derived?.(record.fields),
    id: record.id,
  });
  const list = (records: AccountRecord[], { url }: Call): object => {
    const { items, size } = pageOf(records, url, 'page', positiveParam(url, 'limit', 100));
    return { data: items.map(view), meta: { limit: size, total: records.length } };
  };
  return recordRoutes({ ...kind, updateMethod: 'PATCH', view, list });
}
