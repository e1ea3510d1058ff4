import { Link } from '@tanstack/react-router';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceRef } from '../../../core/report.ts';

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

export function ServiceLink({ service, children }: { service: ServiceRef; children: ReactNode }): ReactNode {
  const { provider, id } = service;
  return (
    <Link to="/services/$provider/$id" params={{ provider, id }} className="link underline">
      {children}
    </Link>
  );
}
