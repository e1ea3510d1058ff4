import { CircleX, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from '../lib/status.ts';
import { StatusIcon } from './status-icon.tsx';

interface Props {
  tone: Tone;
  icon: LucideIcon;
  title?: ReactNode;
  action?: ReactNode;
  role?: 'alert' | 'status';
  children?: ReactNode;
}

export function Callout({ tone, icon, title, action, role, children }: Props): ReactNode {
  return (
    <div
      role={role}
      data-tone={tone}
      className="flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border border-tone-fill/35 bg-tone-wash px-3.5 py-2.5"
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5">
        <StatusIcon look={{ tone, icon }} className="mt-0.5" />
        <div className="min-w-0 flex-1">
          {title && <p className="font-semibold">{title}</p>}
          {children}
        </div>
      </div>
      {action}
    </div>
  );
}

export function ErrorCallout({ title, error }: { title?: string; error: Error | null }): ReactNode {
  if (!error) return null;
  return (
    <Callout role="alert" tone="danger" icon={CircleX} title={title}>
      <p className="whitespace-pre-line">{error.message}</p>
    </Callout>
  );
}
