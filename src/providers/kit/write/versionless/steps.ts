import { groupBy } from '../../../../core/collections.ts';
import type { Step } from '../../../../core/repair/step.ts';
import { SECOND } from '../../../../core/time/clock.ts';
import { type Edit, type Targets, targetOf } from './target.ts';

export const AT_ONCE = 'Settings that have no versions go live as soon as they are written.';

/** Reads can lag behind a write. A long list costs a call per page, so it is not read every second. */
export const UNTIL_VISIBLE = { everyMs: 2 * SECOND, forMs: 60 * SECOND };

/** As few writes as will hold the edits, each followed by its read-back. */
export function stepsFor(targets: Targets, edits: readonly Edit[]): Step[] {
  const rank = ({ place, changes }: Edit): number =>
    Number(changes.some((change) => targetOf(targets, place).goesLast?.(change)));
  const inOrder = byPlace(edits).sort((a, b) => rank(a) - rank(b));
  const batches = inOrder.flatMap(({ place, changes }) =>
    (targetOf(targets, place).batches?.(changes) ?? [changes]).map((batch) => ({ place, changes: batch })),
  );
  return batches.flatMap((edit, index) => {
    const { place, changes } = edit;
    const target = targetOf(targets, place);
    const { method, path = target.path(place) } = target.call(edit);
    const id = `versionless-${index + 1}`;
    return [
      {
        id,
        summary: target.summary?.(edit) ?? fieldSummary(edit),
        call: `${method} /${path.join('/')}`,
        intent: { op: 'write-versionless', ...place, edit: { changes } },
        takesEffect: true,
      },
      {
        id: `verify-${id}`,
        summary: `Read ${place.label} again until it shows that`,
        call: `GET /${target.path(place).join('/')}`,
        intent: { op: 'await-versionless', ...place, edit: { changes } },
        wait: UNTIL_VISIBLE,
      },
    ];
  });
}

export function byPlace(edits: readonly Edit[]): Edit[] {
  return [...groupBy(edits, ({ place }) => `${place.kind} ${place.id}`).values()].flatMap((same) =>
    same[0] ? [{ place: same[0].place, changes: same.flatMap(({ changes }) => changes) }] : [],
  );
}

/** `Set the name and comment of the service`. */
function fieldSummary({ place, changes }: Edit): string {
  const fields = changes.map(({ path }) => (path.at(-1) ?? '').replace('_id', '').replaceAll('_', ' '));
  return `Set the ${new Intl.ListFormat('en-GB').format(fields)} of ${place.label}`;
}
