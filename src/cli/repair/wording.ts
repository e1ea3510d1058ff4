import type { Affected } from '../../api/belonging.ts';
import { formatPath } from '../../core/diff/difference.ts';
import { type Change, isOfPart } from '../../core/repair/change.ts';
import { offersUndo } from '../../core/repair/effect.ts';
import { codeChangesIn, type Repair, type RepairPlan } from '../../core/repair/repair.ts';
import type { StepRecord } from '../../core/repair/step.ts';
import { lineDiff, WHOLE } from '../../core/text/line-diff.ts';
import { toPlain, type Value } from '../../core/value/value.ts';
import { printable } from '../terminal.ts';

const MARKS: Record<StepRecord['status'], string> = {
  started: '…',
  done: '✓',
  failed: '✖',
  unclear: '?',
  asked: '?',
  cancelled: '✖',
};

/** What the dialog shows, as text. */
export function describePlan({ service, plan, journal, lock, blocker }: Repair, affected: Affected): string {
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? ['', heading, ...lines.map((line) => `  ${line}`)] : [];
  const steps = plan.steps.flatMap(({ id, summary, call }, index) => {
    const status = journal.find(({ step }) => step === id)?.status;
    return [`${index + 1}. ${summary}${status ? ` (${status})` : ''}`, `   ${call}`];
  });
  return [
    plan.title,
    ...section(
      'Changes',
      plan.changes.flatMap((change) => changeLines(change, service)),
    ),
    ...section(plan.comparison?.title ?? '', plan.comparison ? comparisonLines(plan.comparison) : []),
    ...section('Steps', steps),
    ...section('Effect on traffic', [plan.effect]),
    ...section('Services affected', [
      ...affected.services.map(({ name }) => name),
      ...(affected.hasOthers ? ['Services that your role may not see'] : []),
    ]),
    ...section('Undo', [plan.undo]),
    ...section('What cannot be undone', plan.irreversible ?? []),
    ...section(
      'Keep it in your code, or the next apply undoes it',
      codeChangesIn(plan).flatMap((code) => code.split('\n')),
    ),
    ...section('Warnings', [...plan.warnings, ...(lock ? [lock] : [])]),
    ...section(
      'Instead',
      plan.alternatives.map(({ id, label }) => `--offer '${id}'  ${label}`),
    ),
    ...section('It cannot be run', blocker ? [blocker] : []),
  ]
    .map(printable)
    .join('\n');
}

function comparisonLines({ stateLabel, liveLabel, differences }: NonNullable<RepairPlan['comparison']>): string[] {
  const shown = (value: Value | undefined): string => (value === undefined ? 'none' : JSON.stringify(toPlain(value)));
  return differences.flatMap(({ path, state, live }) => {
    const diff = diffLines(live, state);
    return diff.length > 0
      ? [`${formatPath(path)}  - ${liveLabel}  + ${stateLabel}`, ...diff]
      : [`${formatPath(path)}  ${liveLabel}: ${shown(live)}  ${stateLabel}: ${shown(state)}`];
  });
}

/** A line for each step that has something to report. */
export function progressLines({ plan, journal }: Repair): string[] {
  return plan.steps.flatMap(({ id, summary }) => {
    const record = journal.find(({ step }) => step === id);
    return !record || (record.status === 'started' && !record.note)
      ? []
      : [`${MARKS[record.status]} ${summary}${record.note ? `. ${record.note}` : ''}`];
  });
}

export function describeResult(repair: Repair): string {
  const { id, status, message, plan, moved } = repair;
  const choices = [
    `Finish it with: driftline repair --continue ${id}`,
    `Or ${offersUndo(repair) ? `roll it back with --undo ${id}, or ` : ''}leave it with --abandon ${id}`,
  ];
  const rollBack = offersUndo(repair) ? [`Roll it back with: driftline repair --undo ${id}`] : [];
  const lines: Partial<Record<Repair['status'], string[]>> = {
    succeeded: plan.isDraftOnly
      ? ['Left as a draft, and a fresh read shows it. Nothing that is served has changed.']
      : [
          `Done, and a fresh read shows it. ${plan.propagation ?? ''}`.trim(),
          ...(offersUndo(repair) ? [`Undo it with: driftline repair --undo ${id}`] : []),
        ],
    lapsed: [
      `${repair.confirmedAt === undefined ? 'Nothing was written.' : 'It cannot go on, and nothing more was written.'} ${message}`,
      ...moved.map(({ label, before, after }) => `  ${label}: ${before} → ${after}`),
      ...rollBack,
    ],
    requested: [
      'Nothing was written. It runs once one person has asked for it in the dashboard, and another has approved it.',
    ],
    paused: [`Paused. ${message}`, ...choices],
    interrupted: [`Interrupted. ${message}`, ...choices],
    abandoned: ['The repair is abandoned. Steps that were done stay done.', ...rollBack],
  };
  return (lines[status] ?? [`The repair is ${status}. ${message ?? ''}`.trim()]).map(printable).join('\n');
}

function changeLines(change: Change, service: Repair['service']): string[] {
  const { resource = '', path, from, to, neededBecause } = change;
  // A key is the CDN, the kind and the id, which may repeat the service's.
  const part = isOfPart(change, service) ? [resource.split(':').slice(1).join(' ').replace(`${service.id}/`, '')] : [];
  const side = (value: Value | undefined): string =>
    value === undefined ? '(not there)' : JSON.stringify(toPlain(value));
  const diff = diffLines(from, to);
  const what = diff.length > 0 ? '- now, + after the repair' : `${side(from)} → ${side(to)}`;
  return [
    `${formatPath([...part, ...path])}: ${what}${neededBecause ? ` (comes along: ${neededBecause})` : ''}`,
    ...diff,
  ];
}

/** Nothing is cut, since this is what a person confirms. */
function diffLines(from: Value | undefined, to: Value | undefined): string[] {
  return lineDiff(from, to, WHOLE).map((line) => `  ${line}`);
}
