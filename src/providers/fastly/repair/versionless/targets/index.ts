// What Fastly keeps outside versions, other than its plain resources.
import { formatPath } from '../../../../../core/diff/difference.ts';
import { quoted } from '../../../../../core/text/words.ts';
import { isWithin } from '../../../../../core/value/value.ts';
import { sentWrites } from '../../../../kit/write/journal.ts';
import type { OwnTargets } from '../../../../kit/write/versionless/plain.ts';
import { isUnmanaged } from '../../../compare/versionless.ts';
import { platformOf } from '../../../kinds/index.ts';
import { containerOf } from '../containers.ts';
import { acl } from './acl.ts';
import { dictionary, store } from './items.ts';
import { PRODUCTS, product } from './product.ts';
import { service, servicePlace } from './service.ts';

export const TARGETS: OwnTargets = {
  byKind: { service, product, dictionary, acl, store },
  placeOf: (owner, resource, [field, name = '']) => {
    const [service, { id, kind }] = [owner.id, resource];
    if (kind === 'store-entries') return { kind: 'store', service, id, label: `config store ${quoted(id)}` };
    if (!platformOf(resource)) return containerOf(owner, resource)?.place;
    if (field === PRODUCTS) return { kind: 'product', service, id: name, label: quoted(name) };
    return field === 'name' || field === 'comment' ? servicePlace(service) : undefined;
  },
  whyBlocked: (owner, resource, settled) => {
    if (isUnmanaged(resource)) return 'State no longer manages it. Change it where it is managed now.';
    const declaration = containerOf(owner, resource)?.declaration;
    const main = settled.resources.find(({ key }) => key === owner.resources.find(platformOf)?.key);
    const isDropped = main?.differences.some(
      ({ kind, path }) => kind === 'removed' && declaration && path.length === 2 && isWithin(path, declaration),
    );
    return declaration && isDropped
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
