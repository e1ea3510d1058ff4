import clsx from 'clsx';
import { DatabaseBackup, Gauge, ListX, type LucideIcon, Power, RotateCcw, Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { BareButton } from '../../components/button.tsx';
import { ErrorCallout } from '../../components/callout.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { type Action, useAction } from './api.ts';
import { CloseButton, Result } from './parts.tsx';

const ACTIONS: readonly { action: Action; icon: LucideIcon; label: string; hint: string }[] = [
  { action: 'deactivate', icon: Power, label: 'Deactivate a service', hint: 'In Fastly’s console' },
  { action: 'change-weight', icon: Scale, label: 'Change a weight', hint: 'On a Fastly backend' },
  { action: 'drop-rules', icon: ListX, label: 'Drop rules', hint: 'From an Akamai property' },
  { action: 'refresh-state', icon: DatabaseBackup, label: 'Refresh state', hint: 'Copy drift into state' },
  { action: 'throttle', icon: Gauge, label: 'Throttle an API', hint: 'Azure’s, for a minute' },
  { action: 'reset', icon: RotateCcw, label: 'Reset everything', hint: 'Start again, in every tab' },
];

export function CausePanel({ throttledUntil, onClose }: { throttledUntil?: number; onClose(): void }): ReactNode {
  const { mutate, data: result, error, isPending, variables: pressed } = useAction();
  const forbidden = useWhyForbidden();
  return (
    <section aria-label="Cause drift">
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted">
          <strong className="font-semibold text-ink">Break something.</strong> These change the simulated CDNs, and
          Driftline has to find out by reading them.
        </p>
        <CloseButton label="Close the panel" onClose={onClose} />
      </div>
      <div className="mt-2 grid grid-cols-2 gap-2 md:grid-cols-3 xl:grid-cols-6">
        {ACTIONS.map(({ action, icon: Icon, label, hint }) => (
          <BareButton
            key={action}
            aria-label={label}
            aria-describedby={`demo-${action}-hint`}
            disabled={isPending}
            disabledBecause={forbidden}
            onClick={() => mutate(action)}
            className={clsx(
              'rounded-lg border border-line-strong bg-surface px-2.5 py-2 text-left shadow-card sm:px-3',
              forbidden ? 'cursor-not-allowed text-muted' : isPending ? 'cursor-progress' : 'hover:border-accent',
            )}
          >
            <span className="flex items-center gap-1.5 font-medium [&>svg]:text-accent">
              {isPending && pressed === action ? <Spinner /> : <Icon />}
              {label}
            </span>
            <span id={`demo-${action}-hint`} className="block text-muted text-xs/5">
              {action === 'throttle' && throttledUntil ? 'Azure is throttled now' : hint}
            </span>
          </BareButton>
        ))}
      </div>
      <div role="status" className="*:mt-2">
        {isPending && <p className="text-muted">{pressed === 'reset' ? 'Replaying the history…' : 'Scanning…'}</p>}
        {result && <Result {...result} />}
        <ErrorCallout error={error} />
      </div>
    </section>
  );
}
