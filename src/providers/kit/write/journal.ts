// Which of a repair's writes were its own. A guarded write notes that in the journal, and an undo reads it there.

import type { Repair } from '../../../core/repair/repair.ts';
import { type Intent, type Outputs, resolveIntent, type StepRecord } from '../../../core/repair/step.ts';

/** The output of a step whose whole change someone else had made, so that it sent nothing. */
export const NOT_SENT: Outputs = { wasSent: false };

/** The output of a step some of whose changes someone else had made. Outputs are plain, so they go by index. */
export function partlySent(byOthers: readonly number[]): Outputs {
  return { alreadySo: byOthers.join(',') };
}

/** `seen`: it was read back. `accepted`: the CDN took it. `in-doubt`: it may have arrived, whole or in part. */
export type Certainty = 'seen' | 'accepted' | 'in-doubt';

export interface SentWrite {
  intent: Intent;
  certainty: Certainty;
  /** Of the step's changes, those that were not someone else's. */
  ownOf<T>(changes: readonly T[]): T[];
}

/** The writes that may have reached the CDN, oldest first. With `op`, only those of that op. */
export function sentWrites({ plan: { steps }, journal }: Repair, op?: string): SentWrite[] {
  const records = new Map<string | undefined, StepRecord>(journal.map((record) => [record.step, record]));
  return steps.flatMap(({ id, intent, wait }, index) => {
    const { status = '', outputs = {} } = records.get(id) ?? {};
    const isSent = !wait && ['started', 'unclear', 'done'].includes(status) && outputs.wasSent !== false;
    if (!isSent || (op !== undefined && intent.op !== op)) return [];
    const next = steps[index + 1];
    const isReadBack = next?.wait && records.get(next.id)?.status === 'done';
    const byOthers = new Set(String(outputs.alreadySo ?? '').split(','));
    return {
      intent: resolveIntent(intent, journal),
      certainty: status !== 'done' ? 'in-doubt' : isReadBack ? 'seen' : 'accepted',
      ownOf: (changes) => changes.filter((_, at) => !byOthers.has(String(at))),
    };
  });
}
