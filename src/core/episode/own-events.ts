import { partsOfSubject } from '../diff/keys.ts';
import { mayHaveTakenEffect, type Repair } from '../repair/repair.ts';
import { resolveIntent, type StepRecord } from '../repair/step.ts';
import { CLOCK_SLACK_MS } from './cause.ts';
import { overlaps } from './changes.ts';
import type { ServiceEvent } from './event.ts';

/** The CDN credits a repair to the owner of Driftline's token, and the journal knows who confirmed it. */
export function creditedToOperator(event: ServiceEvent, repairs: readonly Repair[]): ServiceEvent {
  const repair = repairs.find(
    (one) =>
      mayHaveTakenEffect(one) && one.journal.some((record) => isDuring(event, record) && isOf(event, one, record)),
  );
  return repair ? { ...event, repair: repair.id, by: repair.confirmedBy, note: undefined } : event;
}

function isDuring(
  { at }: ServiceEvent,
  { status, startedAt, endedAt = Number.POSITIVE_INFINITY }: StepRecord,
): boolean {
  const mayHaveWritten = status === 'started' || status === 'done' || status === 'unclear';
  return mayHaveWritten && at >= startedAt - CLOCK_SLACK_MS && at <= endedAt + CLOCK_SLACK_MS;
}

function isOf(event: ServiceEvent, { plan, journal }: Repair, record: StepRecord): boolean {
  if (event.kind === 'edit') {
    const mended = [...plan.resolves, ...plan.aheadOfState.map(({ subject }) => subject)].map(partsOfSubject);
    return [...mended, ...plan.changes].some(
      ({ resource, path }) => resource === event.resource && overlaps(path, event.path ?? []),
    );
  }
  // No repair switches a service off, and one that switches it on can follow the deactivation closely.
  if (event.kind === 'deactivation') return false;
  const step = plan.steps.find(({ id }) => id === record.step);
  return step !== undefined && `v${resolveIntent(step.intent, journal).version}` === event.version;
}
