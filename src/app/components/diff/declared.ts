import { isSameValue, isUnreadable } from '../../../core/value/value.ts';
import type { DiffRow } from './rows.ts';

export type Agreement = 'before' | 'after' | 'neither';

/** Which side the code asks for, if that is known. */
export function agreementOf({ declared, before, after, isMove }: DiffRow): Agreement | undefined {
  if (!declared || isMove || isUnreadable(declared.value)) return undefined;
  // Where one side lacks the element, the question is whether it should exist. Code leaves out most of its fields.
  if (before === undefined || after === undefined)
    return (declared.value === undefined) === (before === undefined) ? 'before' : 'after';
  if (isSameValue(declared.value, before)) return 'before';
  return isSameValue(declared.value, after) ? 'after' : 'neither';
}
