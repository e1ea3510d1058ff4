import type { StateRecord } from '../../store/states.ts';
import type { ParsedState } from '../parse-state.ts';
import type { State } from './estate.ts';

/**
 * Whether a state cannot be the successor of the one read before. Comparing against it would report a mass
 * deletion, or drift that is only the age of the copy.
 */
export function suspicionOf(
  content: ParsedState,
  before: StateRecord | undefined,
  hasOrphans: boolean,
): Pick<State, 'condition' | 'fault'> | undefined {
  if (!before || before.digest === content.digest) return undefined;
  const { serial, lineage, resources, unsupported, isPartial } = content;
  if (resources.length === 0 && !hasOrphans) return undefined;
  if (resources.length + unsupported.length === 0 && !isPartial) {
    return {
      condition: 'emptied',
      fault:
        'The state is empty now, and its services were not deleted with it. Restore it, or accept it under Sources.',
    };
  }
  if (lineage && before.lineage && lineage !== before.lineage) {
    return {
      condition: 'replaced',
      fault:
        'The state has another lineage, so it is a different state under the same name. Restore it, or accept it under Sources.',
    };
  }
  if (serial !== undefined && before.serial !== undefined && serial < before.serial) {
    return {
      condition: 'went-back',
      fault: `The state went back from serial ${before.serial} to ${serial}, so it is a rollback or a stale copy. Restore it, or accept it under Sources.`,
    };
  }
  return undefined;
}
