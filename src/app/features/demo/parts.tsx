import { X } from 'lucide-react';
import type { ReactNode } from 'react';

export function CloseButton({ label, onClose }: { label: string; onClose(): void }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      onClick={onClose}
      className="grid size-8 shrink-0 place-items-center rounded-md text-muted hover:bg-tone-fill/15 hover:text-ink"
    >
      <X />
    </button>
  );
}
