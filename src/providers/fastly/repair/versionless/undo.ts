import { unique } from '../../../../core/collections.ts';
import { type Change, inverseOf } from '../../../../core/repair/change.ts';
import type { Repair } from '../../../../core/repair/repair.ts';
import type { Step, StepRecord } from '../../../../core/repair/step.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import { digestsIn } from '../../../../core/secrets/secrets.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { group, isGroup } from '../../../../core/value/value.ts';
import type { ManagedService } from '../../../provider.ts';
import type { FastlyClient } from '../../api/client.ts';
import { isRemoval, warningOf, whyIrreversible } from './consequences.ts';
import { isSwitch, replacesDefault } from './holders/product.ts';
import { type Edit, editIn, indexesIn } from './intent.ts';
import { lookAt, pathsOf } from './look.ts';
import { servicePlace } from './places.ts';
import { byPlace, readBackOf, stepsFor } from './steps.ts';

export interface UndoReading {
  client: FastlyClient;
  mask: Mask;
  service: ManagedService;
}

/** With no steps and no obstacle, nothing outside versions is left to take back. */
export interface VersionlessUndo {
  changes: Change[];
  steps: Step[];
  obstacle?: string;
  warnings: string[];
  needsTypedName: boolean;
  secretsFromState: string[];
}

/** `seen`: it was read back. `sent`: Fastly accepted it. `in-doubt`: it may have arrived, whole or in part. */
type Certainty = 'seen' | 'sent' | 'in-doubt';

interface Remains extends Edit {
  obstacle?: string;
  warnings?: string[];
}

/** The inverse of what a repair's journal shows it to have written outside versions, checked against a fresh read. */
export async function planVersionlessUndo(repair: Repair, reading: UndoReading): Promise<VersionlessUndo> {
  const writes = writesIn(repair);
  const certainties = new Map(
    writes.flatMap(({ changes, certainty }) => changes.map((one) => [one, certainty] as const)),
  );
  const remains = await Promise.all(byPlace(writes).map((edit) => remainsOf(edit, certainties, reading)));
  const edits = remains.toReversed().map(({ place, changes }) => ({ place, changes: changes.map(inverseOf) }));
  const changes = edits.flatMap((edit) => edit.changes);
  const obstacle = remains.find((one) => one.obstacle)?.obstacle;
  return {
    changes,
    steps: obstacle ? [] : stepsFor(edits.filter((edit) => edit.changes.length > 0)),
    obstacle,
    warnings: unique([...remains.flatMap(({ warnings }) => warnings), ...changes.map(warningOf)]).filter(
      (warning) => warning !== undefined,
    ),
    needsTypedName: changes.some(isRemoval),
    secretsFromState: unique(changes.flatMap(({ to }) => digestsIn(to))),
  };
}

function writesIn({ plan, journal, service }: Repair): (Edit & { certainty: Certainty })[] {
  const recordOf = (id: string): StepRecord | undefined => journal.find(({ step }) => step === id);
  const statusOf = (id: string): string | undefined => recordOf(id)?.status;
  const certaintyOf = (id: string, readBack: string): Certainty | undefined => {
    // Someone else made that change, so it is not this repair's to take back.
    if (recordOf(id)?.outputs?.wasSent === false) return undefined;
    if (statusOf(id) === 'done') return statusOf(readBack) === 'done' ? 'seen' : 'sent';
    return statusOf(id) === 'started' || statusOf(id) === 'unclear' ? 'in-doubt' : undefined;
  };
  return plan.steps.flatMap(({ id, intent }) => {
    const isRename = intent.op === 'rename';
    const certainty = certaintyOf(id, isRename ? 'verify' : readBackOf(id));
    if (!certainty || (!isRename && intent.op !== 'write-versionless')) return [];
    const { place, changes } = isRename ? { place: servicePlace(service.id), changes: plan.changes } : editIn(intent);
    const byOthers = indexesIn(recordOf(id)?.outputs?.alreadySo);
    return [{ place, changes: changes.filter((_, index) => !byOthers.has(index)), certainty }];
  });
}

/** What is still in place of the writes to one place. */
async function remainsOf(
  { place, changes }: Edit,
  certainties: ReadonlyMap<Change, Certainty>,
  { client, mask, service }: UndoReading,
): Promise<Remains> {
  const look = await lookAt(place, client, mask);
  if (!look) return { place, changes, obstacle: `Someone has deleted ${place.label} since this repair.` };
  const standing = (wanted: string, certainty?: Certainty): Change[] =>
    changes.filter((one) => look.standingOf(one) === wanted && (!certainty || certainties.get(one) === certainty));

  const inPlace = withSettingsInSwitch(standing('done'));
  const unseen = standing('pending', 'sent');
  const reverted = standing('pending', 'seen');
  const unwritten = standing('pending', 'in-doubt');
  // A default is not known, so a setting that has moved from what the repair set is a later change.
  const overtaken = [...standing('overtaken'), ...(inPlace.some(isSwitch) ? reverted.filter(replacesDefault) : [])];
  const resourceOf = ({ resource }: Change): Resource | undefined =>
    service.resources.find(({ key }) => key === resource);
  const obstacles = [
    overtaken.length > 0 &&
      `Someone has changed ${pathsOf(overtaken)} of ${place.label} since this repair, and undoing it would wipe that out.`,
    unseen.length > 0 &&
      `Fastly does not show what this repair wrote to ${pathsOf(unseen)} of ${place.label}. Its reads can lag; try again shortly.`,
    ...inPlace.map((change) => whyIrreversible(change, resourceOf(change))),
  ];
  return {
    place,
    changes: inPlace,
    obstacle: obstacles.find((one) => typeof one === 'string'),
    warnings: [
      reverted.length > 0 && `Someone has put back ${pathsOf(reverted)} of ${place.label} already.`,
      unwritten.length > 0 && `Fastly shows no write to ${pathsOf(unwritten)} of ${place.label}, so that is left out.`,
    ].filter((one) => one !== false),
  };
}

/** Switching a product off takes its settings along, so they are one change again. */
function withSettingsInSwitch(changes: Change[]): Change[] {
  const toggle = changes.find(isSwitch);
  if (!toggle || !isGroup(toggle.to)) return changes.filter((change) => !replacesDefault(change));
  const settings = changes.flatMap(({ path, to }) => (path[2] && to !== undefined ? [[path[2], to] as const] : []));
  return [{ ...toggle, to: group([...Object.entries(toggle.to.entries), ...settings]) }];
}
