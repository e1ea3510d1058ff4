import clsx from 'clsx';
import { Check, CircleHelp, EqualNot, Minus, Moon, PowerOff, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeShortfall, type HostnameCount } from '../../core/diff/hostnames.ts';
import type { Verdicts } from '../../core/diff/verdict.ts';
import type { Look } from '../lib/status.ts';
import { StatusIcon } from './status-icon.tsx';

export const SERVING: Record<Verdicts['serving'], Look> = {
  yes: { label: 'Serving', tone: 'good', icon: Check },
  no: { label: 'Not serving', tone: 'danger', icon: PowerOff },
  unknown: { label: 'Traffic unknown', tone: 'neutral', icon: CircleHelp },
  'not-applicable': { label: 'Shared', tone: 'neutral', icon: Minus },
};

const STANDBY: Look = { label: 'Off, on standby', tone: 'neutral', icon: Moon };

/** A standby service may be off, so that is no alarm. */
export function servingLook(serving: Verdicts['serving'], isStandby?: boolean, shortfall?: HostnameCount): Look {
  if (serving === 'yes' && shortfall)
    return { label: describeShortfall(shortfall), tone: isStandby ? 'neutral' : 'danger', icon: Unlink };
  return serving === 'no' && isStandby ? STANDBY : SERVING[serving];
}

export const MATCHES_STATE: Record<Verdicts['matchesState'], Look> = {
  yes: { label: 'Matches state', tone: 'good', icon: Check },
  no: { label: 'Differs from state', tone: 'warning', icon: EqualNot },
  unknown: { label: 'Drift unknown', tone: 'neutral', icon: CircleHelp },
};

/** Good news is quiet, so that in a long list only the bad news stands out. */
export function Verdict({ look }: { look: Look }): ReactNode {
  const isQuiet = look.tone === 'good' || look.tone === 'neutral';
  return (
    <span
      data-tone={look.tone}
      className={clsx(
        'inline-flex items-center gap-1.5 whitespace-nowrap',
        isQuiet ? 'text-muted' : 'font-medium text-tone',
      )}
    >
      <StatusIcon look={look} className="size-3.5" />
      {look.label}
    </span>
  );
}
