import { type Change, isOfPart } from '../../core/change.ts';
import { formatPath } from '../../core/difference.ts';
import type { Repair } from '../../core/repair.ts';
import type { StepRecord } from '../../core/step.ts';
import { toPlain, type Value } from '../../core/value.ts';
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
export function describePlan({ service, plan, journal, lock, blocker }: Repair): string {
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
      plan.changes.map((change) => describeChange(change, service)),
    ),
    ...section('Steps', steps),
    ...section('Effect on traffic', [plan.effect]),
    ...section('Undo', [plan.undo, ...(plan.irreversible ?? [])]),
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

/** A line for each step that has news to tell. */
export function progressLines({ plan, journal }: Repair): string[] {
  return plan.steps.flatMap(({ id, summary }) => {
    const record = journal.find(({ step }) => step === id);
    return !record || (record.status === 'started' && !record.note)
      ? []
      : [`${MARKS[record.status]} ${summary}${record.note ? `. ${record.note}` : ''}`];
  });
}

export function describeResult({ id, status, message, plan, moved }: Repair): string {
  const finish = `Finish it with: driftline repair --continue ${id}`;
  const lines: Partial<Record<Repair['status'], string[]>> = {
    succeeded: [
      `Done, and a fresh read shows it. ${plan.propagation ?? ''}`.trim(),
      ...(plan.isDraftOnly || plan.irreversible?.length ? [] : [`Undo it with: driftline repair --undo ${id}`]),
    ],
    lapsed: [
      `Nothing was written. ${message}`,
      ...moved.map(({ label, before, after }) => `  ${label}: ${before} → ${after}`),
    ],
    paused: [`Paused. ${message}`, finish],
    interrupted: [
      `Interrupted. ${message}`,
      finish,
      `Or roll it back with --undo ${id}, or leave it with --abandon ${id}`,
    ],
  };
  return (lines[status] ?? [`The repair is ${status}. ${message ?? ''}`.trim()]).map(printable).join('\n');
}

function describeChange(change: Change, service: Repair['service']): string {
  const { resource = '', path, from, to, neededBecause } = change;
  // A key is the CDN, the kind and the id, which may repeat the service's.
  const part = isOfPart(change, service) ? [resource.split(':').slice(1).join(' ').replace(`${service.id}/`, '')] : [];
  const side = (value: Value | undefined): string =>
    value === undefined ? '(not there)' : JSON.stringify(toPlain(value));
  return `${formatPath([...part, ...path])}: ${side(from)} → ${side(to)}${neededBecause ? ` (comes along: ${neededBecause})` : ''}`;
}
