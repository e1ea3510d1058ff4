import { type Change, inverseOf } from '../../../../core/repair/change.ts';
import type { Repair } from '../../../../core/repair/repair.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import type { Reader } from '../../../../http/gateway.ts';
import type { ManagedService } from '../../../provider.ts';
import type { Reversal } from '../../repair/driver.ts';
import { type ChangeStatus, pathsIn } from '../guarded-write.ts';
import { type Certainty, sentWrites } from '../journal.ts';
import { changedSince } from '../undo.ts';
import { AT_ONCE, byPlace, stepsFor } from './steps.ts';
import { consequencesOf, type Edit, EditIntent, type SentEdit, statusIn, type Targets, targetOf } from './target.ts';

export interface UndoReading {
  http: Reader;
  mask: Mask;
  service: ManagedService;
}

export function sentEdits(repair: Repair, targets: Targets): SentEdit[] {
  const edits = sentWrites(repair, 'write-versionless').map(({ intent, certainty, ownOf }) => {
    const { place, changes } = EditIntent.parse(intent);
    return { place, changes: ownOf(changes), certainty };
  });
  return [...(targets.alsoSent?.(repair) ?? []), ...edits];
}

/** The inverse of what was sent, checked against a fresh read. */
export async function reverseEdits(
  targets: Targets,
  sent: readonly SentEdit[],
  reading: UndoReading,
): Promise<Reversal> {
  const certainties = new Map(
    sent.flatMap(({ changes, certainty }) => changes.map((one) => [one, certainty] as const)),
  );
  const inverses = await Promise.all(byPlace(sent).map((edit) => inverseAt(edit, targets, certainties, reading)));
  const edits = inverses.filter(({ changes }) => changes.length > 0).reverse();
  const changes = edits.flatMap((edit) => edit.changes);
  const consequences = edits.flatMap((edit) =>
    edit.changes.map((change) => consequencesOf(targetOf(targets, edit.place), change)),
  );
  return {
    changes,
    steps: stepsFor(targets, edits),
    obstacle: inverses.find(({ obstacle }) => obstacle)?.obstacle,
    effect: changes.length > 0 ? AT_ONCE : undefined,
    warnings: [
      ...inverses.flatMap(({ warnings = [] }) => warnings),
      ...consequences.flatMap(({ warning }) => warning ?? []),
    ],
    needsTypedName: consequences.some(({ isRemoval }) => isRemoval),
  };
}

async function inverseAt(
  { place, changes }: Edit,
  targets: Targets,
  certainties: ReadonlyMap<Change, Certainty>,
  { http, mask, service }: UndoReading,
): Promise<Edit & Pick<Reversal, 'obstacle' | 'warnings'>> {
  const target = targetOf(targets, place);
  const live = await target.read(http, place);
  if (!live) return { place, changes: changes.map(inverseOf), obstacle: changedSince(place.label, 'deleted') };
  const statusOf = statusIn(target, live, mask);
  const having = (status: ChangeStatus, certainty?: Certainty): Change[] =>
    changes.filter((one) => statusOf(one) === status && (!certainty || certainties.get(one) === certainty));
  const say = (some: Change[], sentence: (paths: string) => string): string[] =>
    some.length > 0 ? [sentence(pathsIn(some, place.label))] : [];

  const inForce = target.toReverse?.(having('done')) ?? having('done');
  const reverted = having('pending', 'seen');
  // A default is not known, so a setting that has moved from what the repair set is a later change.
  const moved = inForce.length > 0 ? reverted.filter((one) => target.replacesDefault?.(one)) : [];
  const resources = new Map(service.resources.map((resource) => [resource.key, resource]));
  const [obstacle] = [
    ...say([...having('overtaken'), ...moved], changedSince),
    ...say(
      having('pending', 'accepted'),
      (paths) =>
        `${targets.answers.label} does not show what this repair wrote to ${paths}. Its reads can lag; try again shortly.`,
    ),
    ...inForce.flatMap((one) => consequencesOf(target, one, resources.get(one.resource ?? '')).irreversible ?? []),
  ];
  const warnings = [
    ...say(reverted, (paths) => `Someone has put back ${paths} already.`),
    ...say(
      having('pending', 'in-doubt'),
      (paths) => `${targets.answers.label} shows no write to ${paths}, so that is left out.`,
    ),
  ];
  return { place, changes: inForce.map(inverseOf), obstacle, warnings };
}
