import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { Capped } from './capped.tsx';
import { StatusIcon } from './status-icon.tsx';

export function Warnings({ warnings }: { warnings: readonly string[] }): ReactNode {
  return (
    <Capped items={warnings} limit={3}>
      {(shown) =>
        shown.map((warning) => (
          <p key={warning} className="flex gap-1.5 text-muted text-xs">
            <StatusIcon look={{ tone: 'caution', icon: Info }} className="mt-px size-3.5" />
            <span className="wrap-anywhere">{warning}</span>
          </p>
        ))
      }
    </Capped>
  );
}
