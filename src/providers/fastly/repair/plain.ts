// How the plain resources are written.

import type { Resource } from '../../../core/value/resource.ts';
import type { PlainWrite } from '../../kit/write/versionless/plain.ts';
import type { ManagedService } from '../../provider.ts';
import { DOMAINS } from '../api/client.ts';
import { containerId, containerOf, declarationIn } from '../kinds/contents.ts';
import { platformOf } from '../kinds/index.ts';
import { titleOf } from './versioned/parts.ts';

export const WRITE_SNIPPET: PlainWrite = {
  method: 'PUT',
  fields: ['content'],
  body: ({ content }) => ({ form: { content: String(content) } }),
  label: containerLabel,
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
  formerPath: ({ id }) => [...DOMAINS, id],
};

/** By its name in state, or else by its id. */
export function containerLabel(resource: Resource, { resources }: ManagedService): string {
  const declaration = declarationIn(resources.find(platformOf)?.fields, resource);
  return titleOf(declaration ?? [containerOf(resource)?.block, containerId(resource)]);
}
