// Service authorizations: what one user may do with one service.

import { z } from 'zod';
import { checkSafeguards, descends, type Safeguard } from '../../../core/review/safeguard.ts';
import { text } from '../../../core/value/fields.ts';
import { textAt } from '../../../core/value/value.ts';
import { answersBy } from '../../../http/error-rules.ts';
import type { Family } from '../../kit/family.ts';
import { onEdit } from '../../kit/hazards/rules.ts';
import { pulumiToken } from '../../kit/kinds.ts';
import type { LiveObject, PlainResource } from '../../kit/read/plain.ts';
import { accountList, forgetThenApply, inventoryOf } from '../api/account-list.ts';
import { ERROR_RULES } from '../api/errors.ts';

const Related = z.object({ data: z.object({ id: z.string() }) }).transform(({ data }) => data.id);

const Authorization = z
  .object({
    id: z.string(),
    attributes: z.object({ permission: z.string(), deleted_at: z.string().nullish() }),
    relationships: z.object({ service: Related, user: Related }),
  })
  .transform(({ id, attributes, relationships: { service, user } }) => ({
    ...{ id, ...attributes, service_id: service, user_id: user },
    name: `Access of user ${user} to service ${service}`,
  }));

const LIST = accountList({
  noun: 'service authorizations',
  path: ['service-authorizations'],
  paging: 'numbered',
  item: Authorization.refine(({ deleted_at }) => !deleted_at),
});

const READ: PlainResource = {
  async read(resource, context): Promise<LiveObject | undefined> {
    const values =
      (await LIST.listed(resource, context)) ??
      (await context.find(z.object({ data: Authorization }), LIST.path(resource)))?.data;
    return values && !values.deleted_at ? { values } : undefined;
  },
  whyNoRepair: 'Driftline never changes who may do what in your account. Run an apply.',
  whenMissing: forgetThenApply('authorization'),
};

const WIDENED: Safeguard = {
  path: ['permission'],
  rule: 'fastly/access-widened',
  severity: 'medium',
  weakens: descends(['full', 'purge_all', 'purge_select', 'read_only']),
  title: 'A user gets wider access to a service',
  effect: 'The user can then do more to the service than before.',
};

export const AUTHORIZATIONS: Family = {
  title: 'Service authorizations',
  kinds: {
    'service-authorization': {
      noun: 'service authorization',
      types: { fastly_service_authorization: [pulumiToken('fastly:index', 'ServiceAuthorization')] },
      fields: { permission: text({ severity: 'high' }), service_id: text(), user_id: text() },
      plain: READ,
      serves: ({ fields }) => ({ services: [textAt(fields, 'service_id') || []].flat() }),
      deletion: { severity: 'low', effect: 'The user, and their tokens, may lose access to the service.' },
    },
  },
  endpoint: {
    allowList: ['GET /service-authorizations', 'GET /service-authorizations/*'],
    rates: { read: { perMinute: 120, burst: 60 }, write: { perMinute: 1, burst: 1 } },
  },
  answers: answersBy({
    ...ERROR_RULES,
    forbidden: {
      who: 'The API token',
      advice:
        "Its user must be allowed to see other users' access, as a superuser is. The scope global:read is enough.",
    },
    advice: "Try again, or look under User management in Fastly's console.",
  }),
  list: inventoryOf({ 'service-authorization': LIST }),
  hazards: [
    onEdit({ 'service-authorization': [] }, ({ address, before, after }) =>
      checkSafeguards([WIDENED], { address, name: address, before: before.fields, after: after.fields }),
    ),
  ],
};
