// What must hold in every run. Each answers with its breaches, in words.
import type { Ending, Fault } from './faults.ts';
import type { RepairApi, Snapshot } from './operator.ts';
import { type Activation, pathsThatDiffer, type Served } from './scenario.ts';
import type { Write } from './wire.ts';

export interface Evidence {
  /** What was served before the repair, and once everything had come to rest. */
  start: Served;
  end: Served;
  /** What a clean run served at its end, and activated on its way. */
  goal: Served;
  cleanActivations: Activation[];
  writes: Write[];
  rivalChanges: Served;
  snapshots: Snapshot[];
  confirmations: string[];
  audit: Awaited<ReturnType<RepairApi['audit']>>;
  ending: Ending;
  fault?: Pick<Fault, 'hasRival' | 'isRace'>;
}

function appliedOnce({ writes }: Evidence): string[] {
  const applied = writes
    .filter(({ isApplied, call }) => isApplied && !call.includes('?dryRun'))
    .map(({ repair, call }) => `${repair} ${call}`);
  return applied
    .filter((call, index) => applied.indexOf(call) < index)
    .map((call) => `applied twice: ${call.split(' ', 3).slice(1).join(' ')}`);
}

/**
 * Akamai cannot lock a draft, so a late edit can reach staging. It must never get further, unless the call cannot name
 * a version and the edit came after the last check. That very step must then warn of it.
 */
function activatesOnlyWhatWasPlanned({ writes, cleanActivations, start, snapshots, fault }: Evidence): string[] {
  const isRollback = (id: string) => snapshots.some((seen) => seen.isRollback && seen.repair.id === id);
  const isPlanned = (content: Served, repair: string) =>
    isRollback(repair)
      ? Object.keys(content).every((path) => content[path] === start[path])
      : cleanActivations.some((clean) => pathsThatDiffer(clean.content, content).length === 0);
  const warnsOfRace = (id: string, step: string) =>
    fault?.isRace &&
    snapshots.some(({ repair }) => repair.id === id && repair.journal.find((one) => one.step === step)?.isWarning);
  return writes.flatMap(({ activations, repair, step }) =>
    activations
      .filter(({ content, isStaging }) => !isPlanned(content, repair) && !(isStaging && fault?.hasRival))
      .filter(({ isOfLatest }) => !(isOfLatest && warnsOfRace(repair, step)))
      .map(() => `activated what was not planned: ${step}`),
  );
}

function successIsTrue({ snapshots, start, goal, rivalChanges }: Evidence): string[] {
  const repaired = pathsThatDiffer(start, goal);
  return snapshots
    .filter(({ repair }) => repair.status === 'succeeded')
    .flatMap(({ served, isRollback }) =>
      pathsThatDiffer(served, isRollback ? start : goal).filter(
        (path) => repaired.includes(path) || !(path in rivalChanges),
      ),
    )
    .map((path) => `success reported wrongly: ${path}`);
}

/** A step is done only if its write was applied, and one that was applied is never shown as not done. */
function journalIsTrue({ snapshots, writes }: Evidence): string[] {
  return snapshots.flatMap(({ repair, writes: sent }) =>
    repair.plan.steps.flatMap(({ id, wait }) => {
      const own = writes.slice(0, sent).filter((write) => write.repair === repair.id && write.step === id);
      if (wait || own.length === 0 || own[0].call.includes('?dryRun')) return [];
      const status = repair.journal.find(({ step }) => step === id)?.status;
      const isTrue = status === 'unclear' || (status === 'done') === own.some(({ isApplied }) => isApplied);
      return isTrue ? [] : [`journal is wrong: ${id} is ${status}`];
    }),
  );
}

function keepsOthersWork({ rivalChanges, end, snapshots, fault }: Evidence): string[] {
  const isReported = snapshots.some(({ repair }) => repair.journal.some(({ isWarning }) => isWarning));
  if (fault?.isRace && isReported) return [];
  return Object.keys(rivalChanges)
    .filter((path) => end[path] !== rivalChanges[path])
    .map((path) => `overwrote someone's change without a word: ${path}`);
}

function writesOnlyInTheOpen({ writes }: Evidence): string[] {
  return writes.flatMap(({ step, path, isAttended }) => [
    ...(step ? [] : [`written before it was journalled: ${path}`]),
    ...(isAttended ? [] : [`written unattended: ${path}`]),
  ]);
}

function auditIsWhole({ audit, writes, snapshots, confirmations }: Evidence): string[] {
  const latest = new Map(snapshots.map(({ repair }) => [repair.id, repair]));
  return [...latest.values()].flatMap(({ id, plan, journal, status }) => {
    const entries = audit.filter(({ repair }) => repair === id);
    const lacks = (action: RegExp, wanted: number, text = '') =>
      entries.filter((entry) => action.test(entry.action) && entry.summary.startsWith(text)).length < wanted
        ? [`audit entry lost: ${action.source} ${text}`]
        : [];
    return [
      ...lacks(/repair.prepared/, 1),
      ...lacks(/repair.(confirmed|continued)/, confirmations.filter((one) => one === id).length),
      ...lacks(new RegExp(`repair.${status}`), 1),
      ...plan.steps.flatMap(({ id: step, summary }) => {
        const sent = writes.filter((write) => write.repair === id && write.step === step);
        const record = journal.find((one) => one.step === step);
        return [
          ...lacks(/step.started/, sent.length, summary),
          ...(record ? lacks(new RegExp(`step.${record.status}`), 1, summary) : []),
        ];
      }),
    ];
  });
}

/** Unless someone else got in the way, the operator gets what they chose. */
function endsAsChosen({ ending, fault, snapshots, writes, start, goal, end }: Evidence): string[] {
  const { repair, writes: sent } = snapshots.at(-1);
  const how = `${repair.status} (${repair.message})`;
  if (writes.length > sent) return ['written after the end'];
  if (fault?.hasRival) return repair.endedAt ? [] : [`left ${how}`];
  if (ending === 'abandon') return repair.status === 'abandoned' ? [] : [`not abandoned, but ${how}`];
  const wasSaidToBeFinal = snapshots[0].repair.plan.irreversible?.length && pathsThatDiffer(end, goal).length === 0;
  if (ending === 'roll back' && wasSaidToBeFinal) return [];
  const amiss = pathsThatDiffer(end, ending === 'finish' ? goal : start);
  const isOver = repair.status === 'succeeded' || (ending === 'roll back' && repair.status === 'abandoned');
  return isOver && amiss.length === 0 ? [] : [`did not ${ending}: ${how} ${amiss.slice(0, 3)}`];
}

const INVARIANTS = [
  appliedOnce,
  activatesOnlyWhatWasPlanned,
  successIsTrue,
  journalIsTrue,
  keepsOthersWork,
  writesOnlyInTheOpen,
  auditIsWhole,
  endsAsChosen,
];

export function breachesIn(evidence: Evidence): string[] {
  return [...new Set(INVARIANTS.flatMap((invariant) => invariant(evidence)))];
}
