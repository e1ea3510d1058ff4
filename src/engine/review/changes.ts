// A planned change as a diff.

import { comparePlanned } from '../../core/diff/compare.ts';
import { contextOf } from '../../core/diff/context.ts';
import type { PlannedChange } from '../../core/review/plan.ts';
import type { ReviewedChange } from '../../core/review/review.ts';
import type { FieldTable } from '../../core/value/fields.ts';
import { withUnknownAttributes } from '../../core/value/unknown-attributes.ts';
import type { OwningService } from './submission.ts';

export function isNoteworthy({
  action,
  movedFrom,
  isImport,
}: Pick<PlannedChange, 'action' | 'movedFrom' | 'isImport'>): boolean {
  return action !== 'none' || movedFrom !== undefined || isImport === true;
}

export function reviewedChange(change: PlannedChange, table: FieldTable, service?: OwningService): ReviewedChange {
  const { address, type, action, reason, movedFrom, isImport, before, after } = change;
  const key = (before ?? after)?.key ?? address;
  const fault = action === 'none' || action === 'forget' ? undefined : (before?.fault ?? after?.fault);
  const shown = fault || action === 'forget' ? {} : table;
  const { differences, notCompared, tree } = comparePlanned(shown, before?.fields, after?.fields);
  const context = before && after && contextOf(shown, before.fields, after.fields, differences);
  return {
    key,
    address,
    type,
    action,
    reason,
    movedFrom,
    isImport,
    service,
    fault,
    differences,
    notCompared: withUnknownAttributes(notCompared, change.unknownAttributes ?? []),
    tree,
    context,
  };
}
