// A planned change as a diff.
import type { ReviewedChange } from '../../api/review.ts';
import { comparePlanned } from '../../core/compare.ts';
import type { PlannedChange } from '../../core/plan.ts';
import type { Provider } from '../../providers/provider.ts';

export function isNoteworthy({ action, movedFrom, isImport }: PlannedChange): boolean {
  return action !== 'none' || movedFrom !== undefined || isImport === true;
}

export function reviewedChange(change: PlannedChange, provider: Provider): ReviewedChange {
  const { address, type, action, reason, movedFrom, isImport, before, after } = change;
  const fault = before?.fault ?? after?.fault;
  const side = after ?? before;
  const table = side && !fault && action !== 'forget' ? provider.tableOf?.(side) : undefined;
  const { differences, notCompared, tree } = comparePlanned(table ?? {}, before?.fields, after?.fields);
  return { address, type, action, reason, movedFrom, isImport, fault, differences, notCompared, tree };
}
