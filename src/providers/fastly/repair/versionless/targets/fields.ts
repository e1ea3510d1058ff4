// Objects with a few plain fields, which one call sets.
import { fieldsIn, type Target } from '../../../../kit/write/versionless/target.ts';
import type { FastlyClient } from '../../../api/client.ts';
import { SERVICE_TABLES } from '../../../fields/service.ts';
import { DOMAIN, SNIPPET_CONTENT } from '../../../fields/versionless.ts';

const BY_FORM: Pick<Target<FastlyClient>, 'call' | 'payload'> = {
  call: () => ({ method: 'PUT' }),
  payload: (changes) => ({ form: fieldsIn(changes) }),
};

export const service: Target<FastlyClient> = {
  ...BY_FORM,
  table: SERVICE_TABLES.vcl,
  path: ({ id }) => ['service', id],
  read: async (client, { id }) => {
    const live = await client.service(id);
    return live && !live.deleted_at ? { name: live.name, comment: live.comment } : undefined;
  },
};

export const snippet: Target<FastlyClient> = {
  ...BY_FORM,
  table: SNIPPET_CONTENT,
  path: ({ service, id }) => ['service', service, 'snippet', id],
  read: (client, { service, id }) => client.snippet(service, id),
};

export const domain: Target<FastlyClient> = {
  table: DOMAIN,
  path: ({ id }) => ['domain-management', 'v1', 'domains', id],
  read: async (client, { id }) => {
    const live = await client.domain(id);
    return live && { description: null, service_id: null, ...live };
  },
  call: () => ({ method: 'PATCH' }),
  // Fastly's own client always sends both fields, so one that is left out might be cleared.
  payload: (changes, live) => {
    const { description, service_id } = { ...live, ...fieldsIn(changes) };
    return { json: { description, service_id: service_id || null } };
  },
  consequences: ({ path, from }) =>
    path[0] === 'service_id' && from !== ''
      ? { isRemoval: true, warning: "The domain's traffic leaves the service that has it now, at once." }
      : {},
};
