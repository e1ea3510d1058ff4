// A service's name and comment belong to no version.
import { fieldsIn, type Place, type Target } from '../../../../kit/write/versionless/target.ts';
import { FastlyClient } from '../../../api/client.ts';
import { SERVICE_TABLES } from '../../../fields/service.ts';

export function servicePlace(id: string): Place {
  return { kind: 'service', service: id, id, label: 'the service' };
}

export const service: Target = {
  table: SERVICE_TABLES.vcl,
  path: ({ id }) => ['service', id],
  read: async (http, { id }) => {
    const live = await new FastlyClient(http).service(id);
    return live && !live.deleted_at ? { name: live.name, comment: live.comment } : undefined;
  },
  call: () => ({ method: 'PUT' }),
  payload: (changes) => ({ form: fieldsIn(changes) }),
  whyBlocked: ({ path, to }) =>
    path[0] === 'name' && to === ''
      ? 'State has no name for the service. Set one in the code and apply it.'
      : undefined,
};
