// What Fastly keeps outside versions, other than its plain resources.

import { isSameList } from '../../../../core/collections.ts';
import { formatPath } from '../../../../core/diff/difference.ts';
import { quoted } from '../../../../core/text/words.ts';
import { sentWrites } from '../../../kit/write/journal.ts';
import type { OwnTargets } from '../../../kit/write/versionless/plain.ts';
import { newValuesIn, type Place, type Target } from '../../../kit/write/versionless/target.ts';
import { FastlyClient } from '../../api/client.ts';
import { PRODUCTS, SERVICE_TABLES } from '../../fields/service.ts';
import { containerId, containerOf, declarationIn, NO_LONGER_MANAGED, unmanagedResult } from '../../kinds/contents.ts';
import { platformOf } from '../../kinds/index.ts';
import { containerLabel } from '../plain.ts';
import { acl, dictionary } from './lists.ts';
import { product } from './product.ts';

function servicePlace(id: string): Place {
  return { kind: 'service', service: id, id, label: 'the service' };
}

/** A service's name and comment belong to no version. */
const service: Target = {
  table: SERVICE_TABLES.vcl,
  path: ({ id }) => ['service', id],
  read: async (http, { id }) => {
    const live = await new FastlyClient(http).service(id);
    return live && !live.deleted_at ? { name: live.name, comment: live.comment } : undefined;
  },
  call: () => ({ method: 'PUT' }),
  payload: (changes) => ({ form: newValuesIn(changes) }),
  whyBlocked: ({ path, to }) =>
    path[0] === 'name' && to === ''
      ? 'State has no name for the service. Set one in the code and apply it.'
      : undefined,
};

export const TARGETS: OwnTargets = {
  byKind: { service, product, dictionary, acl },
  placeOf: (owner, resource, [field, name = '']) => {
    const service = owner.id;
    const container = containerOf(resource);
    if (container)
      return { kind: container.block, service, id: containerId(resource), label: containerLabel(resource, owner) };
    if (!platformOf(resource)) return undefined;
    if (field === PRODUCTS) return { kind: 'product', service, id: name, label: quoted(name) };
    return field === 'name' || field === 'comment' ? servicePlace(service) : undefined;
  },
  whyBlocked: (owner, resource, settled) => {
    if (unmanagedResult(resource)) return NO_LONGER_MANAGED;
    const main = owner.resources.find(platformOf);
    const declaration = declarationIn(main?.fields, resource);
    if (!declaration) return undefined;
    const { differences = [] } = settled.resources.find(({ key }) => key === main?.key) ?? {};
    return differences.some(({ kind, path }) => kind === 'removed' && isSameList(path, declaration))
      ? `The service no longer has ${formatPath(declaration)}, so nothing would read it. Run an apply, which creates and fills it.`
      : undefined;
  },
  alsoSent: (repair) =>
    sentWrites(repair, 'rename').map(({ certainty }) => ({
      place: servicePlace(repair.service.id),
      changes: repair.plan.changes,
      certainty,
    })),
};
