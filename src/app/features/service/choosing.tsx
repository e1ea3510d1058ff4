// What a row of the diff shows about repairing just that row.
import { Ban } from 'lucide-react';
import type { ReactNode } from 'react';
import { Checkbox } from '../../components/checkbox.tsx';
import type { Selection } from './use-selection.ts';

/** Undefined for what cannot be ticked. */
export function checkboxFor(subject: string, name: string, selection: Selection): ReactNode {
  if (!selection.isSelectable(subject)) return undefined;
  return (
    <Checkbox
      aria-label={`Select ${name}`}
      checked={selection.isTicked(subject)}
      onChange={(isTicked) => selection.tick([subject], isTicked)}
    />
  );
}

export function blockedReasonFor(subject: string, { blockedReasons }: Selection): ReactNode {
  if (!blockedReasons.has(subject)) return undefined;
  return (
    <p className="flex gap-1.5 text-muted text-xs/5">
      <Ban className="mt-0.75 size-3.5" />
      <span className="wrap-anywhere min-w-0">
        <span className="font-medium text-ink">Cannot be repaired here.</span> {blockedReasons.get(subject)}
      </span>
    </p>
  );
}
