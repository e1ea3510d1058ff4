import type { Repair } from '../../core/repair.ts';
import type { ServiceReport } from '../../core/report.ts';
import { Refusal } from '../refusal.ts';
import type { Ledger } from './ledger.ts';

/** Planning leaves out what is held. This catches a hold that came after it, and an undo that would repair again. */
export async function requireNothingHeld(repair: Repair, { held = [] }: ServiceReport, ledger: Ledger): Promise<void> {
  if (!(await restoredBy(repair, ledger)).some((subject) => held.includes(subject))) return;
  throw new Refusal('conflict', 'It would change a value that is held now. Release that hold first, or leave it be.');
}

/** An undo of an undo restores what the first repair did. */
async function restoredBy({ plan, undoes }: Repair, ledger: Ledger): Promise<string[]> {
  if (!undoes) return plan.resolves;
  const undone = await ledger.get(undoes);
  return undone.undoes ? restoredBy(await ledger.get(undone.undoes), ledger) : [];
}
