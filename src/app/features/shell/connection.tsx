// Whether what is on the page can be believed.

import { ClockAlert, DatabaseZap, type LucideIcon, Radio, RefreshCcwDot, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetSummary } from '../../../api/fleet.ts';
import { count } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { Hint } from '../../components/hint.tsx';
import { formatDuration } from '../../lib/format.ts';
import { useIsLive } from '../../lib/live/updates.ts';
import { useFleet } from '../../lib/queries.ts';
import { POLL } from '../../lib/query-client.ts';
import type { Look } from '../../lib/status.ts';

// None is green: a working connection says nothing about the fleet.
const MODES = {
  live: { label: 'Live', tone: 'accent', icon: Radio, meaning: 'Changes appear as soon as Driftline sees them.' },
  polling: {
    label: 'Polling',
    tone: 'neutral',
    icon: RefreshCcwDot,
    meaning: `Live updates are not getting through, so this page asks every ${formatDuration(POLL)}. A proxy may be buffering /api/stream.`,
  },
  disconnected: {
    label: 'Disconnected',
    tone: 'danger',
    icon: Unplug,
    meaning: 'This page cannot read from the Driftline server. It keeps trying.',
  },
} satisfies Record<string, Look & { meaning: string }>;

export function ConnectionMode(): ReactNode {
  const { data, error } = useFleet();
  const isLive = useIsLive();
  if (!data && !error) return null;
  const { label, tone, icon: Icon, meaning } = MODES[error ? 'disconnected' : isLive ? 'live' : 'polling'];
  return (
    <Hint content={meaning}>
      <button
        type="button"
        aria-label={`Updates: ${label}`}
        aria-description={meaning}
        data-tone={tone}
        className="flex h-8 min-w-7 shrink-0 cursor-help items-center justify-center gap-1.5 rounded-md font-medium text-tone text-xs"
      >
        <Icon className="size-3.5" />
        <span className="max-md:hidden">{label}</span>
      </button>
    </Hint>
  );
}

export function ConnectionLost({ since, error }: { since: number; error: Error }): ReactNode {
  return (
    <Alarm icon={Unplug} title="This page is out of date.">
      {error.message} The last answer came{' '}
      <span aria-live="off">
        <Ago at={since} />
      </span>
      . Trying again.
    </Alarm>
  );
}

export function StoreFault({ fault }: { fault: string }): ReactNode {
  return (
    <Alarm icon={DatabaseZap} title="Scans are not being kept, and no repair can run.">
      {fault}
    </Alarm>
  );
}

function Alarm({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }): ReactNode {
  return (
    <div role="alert" className="bg-danger-solid text-white">
      <div className="mx-auto flex max-w-340 gap-2.5 px-3 py-2.5 sm:px-6">
        <Icon className="mt-0.5" />
        <p>
          <strong className="font-semibold">{title}</strong> {children}
        </p>
      </div>
    </div>
  );
}

export function StaleData({ services, oldestCheck }: NonNullable<FleetSummary['stale']>): ReactNode {
  return (
    <div role="alert" data-tone="warning" className="border-tone-fill/45 border-b bg-tone-wash">
      <div className="mx-auto flex max-w-340 gap-2.5 px-3 py-2.5 sm:px-6">
        <ClockAlert className="mt-0.5 text-tone" />
        <p>
          <strong className="font-semibold">The data is stale.</strong> {count(services, 'service')} went unchecked for
          too long, and {services === 1 ? 'counts' : 'count'} as unknown. The oldest check was{' '}
          <span aria-live="off">
            <Ago at={oldestCheck} />
          </span>
          .
        </p>
      </div>
    </div>
  );
}
