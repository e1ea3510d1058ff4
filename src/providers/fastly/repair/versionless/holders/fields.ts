// Places with a few plain fields, which one call sets.
import { SERVICE_TABLES } from '../../../fields/service.ts';
import { DOMAIN, SNIPPET_CONTENT } from '../../../fields/versionless.ts';
import { fieldsIn, type Holder } from './holder.ts';
import { fieldSummary } from './wording.ts';

function fieldsAt(method: 'PUT' | 'PATCH', readPath: Holder['readPath']): Omit<Holder, 'table' | 'read'> {
  return {
    summary: fieldSummary,
    readPath,
    call: ({ place }) => ({ method, path: readPath(place) }),
    payload: (changes) => ({ form: fieldsIn(changes) }),
  };
}

export const service: Holder = {
  ...fieldsAt('PUT', ({ id }) => ['service', id]),
  table: SERVICE_TABLES.vcl,
  read: async (client, { id }) => {
    const live = await client.service(id);
    return live && !live.deleted_at ? { name: live.name, comment: live.comment } : undefined;
  },
};

export const snippet: Holder = {
  ...fieldsAt('PUT', ({ service, id }) => ['service', service, 'snippet', id]),
  table: SNIPPET_CONTENT,
  read: (client, { service, id }) => client.snippet(service, id),
};

export const domain: Holder = {
  ...fieldsAt('PATCH', ({ id }) => ['domain-management', 'v1', 'domains', id]),
  table: DOMAIN,
  read: async (client, { id }) => {
    const live = await client.domain(id);
    return live && { description: null, service_id: null, ...live };
  },
  // Fastly's own client always sends both fields, so one that is left out might be cleared.
  payload: (changes, live) => {
    const { description, service_id } = { ...live, ...fieldsIn(changes) };
    return { json: { description, service_id: service_id || null } };
  },
};
