import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from '../lib/status.ts';
import { StatusTile } from './status-icon.tsx';

interface Props {
  icon: LucideIcon;
  tone?: Tone;
  title: string;
  children?: ReactNode;
}

/** Stands in for a whole screen. */
export function EmptyState({ icon, tone = 'neutral', title, children }: Props): ReactNode {
  return (
    <div className="flex flex-col items-center rounded-xl border bg-surface px-5 py-16 shadow-card">
      <StatusTile look={{ icon, tone }} />
      <h2 className="mt-4 text-center font-semibold text-lg tracking-tight">{title}</h2>
      <div className="mt-1.5 w-full max-w-lg space-y-4 text-pretty text-center text-muted">{children}</div>
    </div>
  );
}
