import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { FleetRow, FleetView, ScanView } from '../../../api/views.ts';
import { HEALTHS, type Health } from '../../../core/verdict.ts';
import { count } from '../../../core/words.ts';
import { Ago } from '../../components/ago.tsx';
import { RefreshButton } from '../../components/refresh-button.tsx';
import { formatDuration } from '../../lib/format.ts';
import { ScanProgress } from './scan-progress.tsx';

const PREDICATES: Record<Health, [one: string, many: string]> = {
  down: ['is down', 'are down'],
  drifted: ['has drifted', 'have drifted'],
  flagged: ['needs a look', 'need a look'],
  unknown: ['is unknown', 'are unknown'],
  'in-sync': ['is in sync', 'are in sync'],
};

export function FleetHeader({ fleet }: { fleet: FleetView }): ReactNode {
  const { services, stateNames, scan } = fleet;
  return (
    <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 pb-1">
      <div>
        <h1 aria-live="polite" className="font-semibold text-2xl tracking-tight [word-spacing:0.08em]">
          {worstNews(fleet)}
        </h1>
        {services.length > 0 && (
          <p className="mt-0.5 text-muted">
            Watching {count(services.length, 'service')} from{' '}
            <span title={stateNames.join('\n')}>{count(stateNames.length, 'state')}</span>
            <QuietCounts services={services} />
          </p>
        )}
      </div>
      <div className="flex items-center justify-between gap-3 max-sm:w-full">
        <ScanStatus scan={scan} />
        <RefreshButton />
      </div>
    </header>
  );
}

/** What the verdicts are quiet about on purpose. */
function QuietCounts({ services }: { services: readonly FleetRow[] }): ReactNode {
  const counts = Object.entries({
    held: services.reduce((sum, { heldCount }) => sum + heldCount, 0),
    ignored: services.reduce((sum, { ignoredCount }) => sum + ignoredCount, 0),
    'on standby': services.filter(({ isStandby }) => isStandby).length,
  }).filter(([, amount]) => amount > 0);
  if (counts.length === 0) return null;
  return (
    <>
      {' · '}
      <Link to="/holds" className="link">
        {counts.map(([what, amount]) => `${amount} ${what}`).join(', ')}
      </Link>
    </>
  );
}

function worstNews({ services, faults, scan }: FleetView): string {
  const amountOf = (health: Health): number => services.filter(({ verdicts }) => verdicts.health === health).length;
  const worst = HEALTHS.find((health) => amountOf(health) > 0);
  if (!worst) return 'Fleet';
  // An all-clear is only true once everything has been read.
  if (worst === 'in-sync' && faults.length > 0) return 'Part of the fleet could not be read';
  if (worst === 'in-sync' && scan.finishedAt === undefined) return 'Checking the fleet';
  const [one, many] = PREDICATES[worst];
  const amount = amountOf(worst);
  return `${count(amount, 'service')} ${amount === 1 ? one : many}`;
}

function ScanStatus({ scan: { progress, finishedAt, intervalMs } }: { scan: ScanView }): ReactNode {
  return (
    <div className="text-xs/4 sm:text-right">
      <p className="font-medium">
        {finishedAt === undefined ? (
          'First scan'
        ) : (
          <>
            Checked <Ago at={finishedAt} />
          </>
        )}
      </p>
      <div className="mt-0.5 text-muted">
        {progress ? <ScanProgress {...progress} /> : `Scans every ${formatDuration(intervalMs)}`}
      </div>
    </div>
  );
}
