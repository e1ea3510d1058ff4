// What a repair's journal says that it has done to the service.

import { mayHaveTakenEffect, type Repair } from './repair.ts';
import type { StepRecord } from './step.ts';

/** The records of the writes that the CDN may have. One that the CDN took, and then called off or failed, is not among them. */
function standingWrites({ plan: { steps }, journal }: Repair): StepRecord[] {
  const records = new Map<string | undefined, StepRecord>(journal.map((record) => [record.step, record]));
  return steps.flatMap(({ id, wait }, index) => {
    const [record, next] = [records.get(id), steps[index + 1]];
    const awaited = next?.wait && records.get(next.id);
    const cameToNothing = awaited?.status === 'cancelled' || awaited?.hadNoEffect;
    return record && !wait && !cameToNothing && ['started', 'done', 'unclear'].includes(record.status) ? record : [];
  });
}

/** Someone else had made each of its changes first, so it sent nothing. */
export function wasForestalled(repair: Repair): boolean {
  const writes = standingWrites(repair);
  return writes.length > 0 && writes.every(({ outputs }) => outputs?.wasSent === false);
}

/** Whether something that it wrote itself may be served, be it on staging. */
export function mayHaveChangedService(repair: Repair): boolean {
  return !wasForestalled(repair) && mayHaveTakenEffect({ ...repair, journal: standingWrites(repair) });
}

/** Whether to show a way to undo it. One that could only be refused is not shown. */
export function offersUndo(repair: Repair): boolean {
  const { status, plan } = repair;
  const lastWrite = plan.steps.findLast(({ wait }) => !wait);
  const last = standingWrites(repair).find(({ step }) => step === lastWrite?.id);
  // One that stopped part way may not have come to what cannot be undone. Driftline never deactivates a service.
  const isFinal = plan.irreversible?.length && last && (last.status === 'done' || plan.switchesOn);
  return status !== 'running' && !isFinal && mayHaveChangedService(repair);
}
