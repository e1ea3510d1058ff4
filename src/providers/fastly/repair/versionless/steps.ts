import { groupBy } from '../../../../core/collections.ts';
import type { Change } from '../../../../core/repair/change.ts';
import type { Step } from '../../../../core/repair/step.ts';
import { SECOND } from '../../../../core/time/clock.ts';
import type { Segments } from '../../../../http/allow-list.ts';
import type { ManagedService } from '../../../provider.ts';
import { HOLDERS } from './holders/index.ts';
import { type Edit, intentFor } from './intent.ts';
import { placeOf } from './places.ts';

/** Reads can lag behind a write. A long list costs a call per page, so it is not read every second. */
const UNTIL_VISIBLE = { everyMs: 2 * SECOND, forMs: 60 * SECOND };

/** For changes that `versionlessItems` gave. */
export function versionlessSteps(serviceId: string, changes: readonly Change[], service: ManagedService): Step[] {
  const owner = { ...service, id: serviceId };
  const resources = new Map(service.resources.map((resource) => [resource.key, resource]));
  return stepsFor(
    changes.map((change) => {
      const resource = resources.get(change.resource ?? '');
      if (!resource) throw new Error('A versionless change must name one of its service’s resources');
      return { place: placeOf(owner, resource, change.path), changes: [change] };
    }),
  );
}

/** As few writes as will hold the edits, each followed by its read-back. */
export function stepsFor(edits: readonly Edit[]): Step[] {
  const batches = byPlace(edits).flatMap(({ place, changes }) =>
    (HOLDERS[place.kind].batches?.(changes) ?? [changes]).map((batch) => ({ place, changes: batch })),
  );
  return batches.flatMap((edit, index) => {
    const holder = HOLDERS[edit.place.kind];
    const { method, path } = holder.call(edit);
    const id = `versionless-${index + 1}`;
    return [
      {
        id,
        summary: holder.summary(edit),
        call: `${method} ${shown(path)}`,
        intent: intentFor('write-versionless', edit),
        takesEffect: true,
      },
      {
        id: readBackOf(id),
        summary: `Read ${edit.place.label} again until it shows that`,
        call: `GET ${shown(holder.readPath(edit.place))}`,
        intent: intentFor('await-versionless', edit),
        wait: UNTIL_VISIBLE,
      },
    ];
  });
}

export function readBackOf(stepId: string): string {
  return `verify-${stepId}`;
}

export function byPlace(edits: readonly Edit[]): Edit[] {
  return [...groupBy(edits, ({ place }) => `${place.kind} ${place.id}`).values()].flatMap((same) =>
    same[0] ? [{ place: same[0].place, changes: same.flatMap(({ changes }) => changes) }] : [],
  );
}

function shown(path: Segments): string {
  return `/${path.join('/')}`;
}
