import { explain } from '../../../core/failure.ts';
import type { Repair, RepairPlan } from '../../../core/repair/repair.ts';
import { AT_ONCE, sentences } from './restore.ts';
import { EDGE_LAG, versionFacts } from './situation.ts';
import { deletesOrDrains } from './versioned/effect.ts';
import { planVersionUndo, type VersionHistory, type VersionUndo } from './versioned/undo.ts';
import { planVersionlessUndo, type UndoReading, type VersionlessUndo } from './versionless/index.ts';

const NOTHING_LEFT = 'Nothing that this repair wrote is in force now, so there is nothing to undo.';

function unread(error: unknown): VersionUndo & VersionlessUndo {
  const obstacle = `What the repair changed could not be read. ${explain(error)}`;
  return { changes: [], steps: [], warnings: [], needsTypedName: false, secretsFromState: [], obstacle };
}

/** Takes a repair back in reverse: first what no version holds, then its version. */
export async function planUndo(repair: Repair, reading: UndoReading, history?: VersionHistory): Promise<RepairPlan> {
  const [versionless, version] = await Promise.all([
    planVersionlessUndo(repair, reading).catch(unread),
    history && planVersionUndo(repair, history).catch(unread),
  ]);
  const steps = [...versionless.steps, ...(version?.steps ?? [])];
  const obstacle = version?.obstacle ?? versionless.obstacle ?? (steps.length === 0 ? NOTHING_LEFT : undefined);
  const activates = Boolean(version?.steps.length);
  return {
    id: 'undo',
    label: 'Undo',
    problem: repair.plan.problem,
    resolves: [],
    title: `Undo: ${repair.plan.title}`,
    confirmLabel: version?.confirmLabel ?? 'Undo',
    changes: [...(version?.changes ?? []), ...versionless.changes],
    steps: obstacle ? [] : steps,
    effect: sentences(version?.effect, versionless.steps.length > 0 && AT_ONCE, 'Everything else stays as it is.'),
    undo: 'It can be undone in turn, with the same checks.',
    secretsFromState: versionless.secretsFromState,
    propagation: activates ? EDGE_LAG : undefined,
    warnings: [...(version?.warnings ?? []), ...versionless.warnings],
    needsTypedName: versionless.needsTypedName || (version?.changes ?? []).some(deletesOrDrains),
    aheadOfState: [],
    basis: history && activates ? versionFacts(history) : [],
    alternatives: [],
    obstacle,
  };
}
