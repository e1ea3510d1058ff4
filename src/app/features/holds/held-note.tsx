import { Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Hold } from '../../../core/episode/hold.ts';
import { useShownService } from '../../lib/shown-service.ts';
import { HoldTerms } from './hold-terms.tsx';
import { ReleaseButton } from './release-button.tsx';

/** Goes with the change that it holds, or holds part of. */
export function HeldNote({ hold }: { hold: Hold }): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-sunken px-2.5 py-1.5 text-xs/5">
      <Pause className="mt-0.75 size-3.5 text-accent" />
      <p className="min-w-0 flex-1">
        {hold.subject === undefined && !hold.request && (
          <span className="wrap-anywhere block font-medium">{hold.summary}</span>
        )}
        <HoldTerms hold={hold} />
      </p>
      <ReleaseButton hold={hold} service={useShownService()} isQuiet />
    </div>
  );
}
