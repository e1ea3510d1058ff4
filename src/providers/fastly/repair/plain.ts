// How the plain resources are written.
import type { PlainWrite } from '../../kit/write/versionless/plain.ts';
import { containerOf } from './versionless/containers.ts';

export const WRITE_SNIPPET: PlainWrite = {
  method: 'PUT',
  fields: ['content'],
  body: ({ content }) => ({ form: { content: String(content) } }),
  label: (resource, service) => containerOf(service, resource)?.place.label,
  kind: 'snippet',
  formerPath: ({ service, id }) => ['service', service, 'snippet', id],
};

export const WRITE_DOMAIN: PlainWrite = {
  method: 'PATCH',
  fields: ['description', 'service_id'],
  // Fastly's own client always sends both fields, so one that is left out might be cleared.
  body: (changed, live) => {
    const { description, service_id } = { ...live, ...changed };
    return { json: { description, service_id: service_id || null } };
  },
  consequences: ({ path, from }) =>
    path[0] === 'service_id' && from !== ''
      ? { isRemoval: true, warning: "The domain's traffic leaves the service that has it now, at once." }
      : {},
  kind: 'domain',
  formerPath: ({ id }) => ['domain-management', 'v1', 'domains', id],
};
