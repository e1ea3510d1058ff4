import type { ReactNode } from 'react';
import type { Severity } from '../../core/diff/severity.ts';
import { SEVERITY, type Tone } from '../lib/status.ts';

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      data-tone={tone}
      className="inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded bg-tone-fill/15 px-1.5 font-medium font-sans text-tone text-xs [&>svg]:size-3"
    >
      {children}
    </span>
  );
}

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  const { tone, label } = SEVERITY[severity];
  return <Badge tone={tone}>{label}</Badge>;
}
