import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { FleetOverview, FleetSummary } from '../../../api/fleet.ts';
import type { ScanView } from '../../../api/views.ts';
import { HEALTHS, type Health } from '../../../core/diff/verdict.ts';
import { TERMS } from '../../../core/text/terms.ts';
import { count } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { Hint } from '../../components/hint.tsx';
import { RefreshButton } from '../../components/refresh-button.tsx';
import { Term } from '../../components/term.tsx';
import { formatDuration } from '../../lib/format.ts';
import { rowsInWords } from '../../lib/row-counts.ts';
import { CoverageLink } from './coverage.tsx';
import { ScanProgress } from './scan-progress.tsx';

const PREDICATES: Record<Health, [one: string, many: string]> = {
  down: ['is down', 'are down'],
  drifted: ['has drifted', 'have drifted'],
  flagged: ['is at risk', 'are at risk'],
  unknown: ['is unknown', 'are unknown'],
  'in-sync': ['is in sync', 'are in sync'],
};

export function FleetHeader({ fleet }: { fleet: FleetOverview }): ReactNode {
  const { summary, stateNames, scan } = fleet;
  return (
    <header className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 gap-y-0.5 sm:pb-1">
      <h1 aria-live="polite" className="font-semibold text-xl tracking-tight [word-spacing:0.08em] sm:text-2xl">
        {worstNews(fleet)}
      </h1>
      <div className="flex flex-wrap items-center justify-end gap-x-3 sm:row-span-2">
        <div className="max-sm:hidden">
          <ScanStatus scan={scan} />
        </div>
        <RefreshButton />
      </div>
      {summary.services > 0 && (
        <p className="text-muted max-sm:col-span-2 max-sm:text-xs/6">
          Watching {rowsInWords(summary)} from <Term name="state">{count(stateNames.length, 'state')}</Term>
          {scan.finishedAt !== undefined && (
            <span className="sm:hidden">
              , checked <Ago at={scan.finishedAt} />
            </span>
          )}
          <CoverageLink fleet={fleet} />
          <QuietCounts {...summary} />
        </p>
      )}
      {summary.services > 0 && scan.finishedAt === undefined && scan.progress && (
        <div className="col-span-2 flex text-muted text-xs/6 sm:hidden">
          <ScanProgress {...scan.progress} />
        </div>
      )}
    </header>
  );
}

const QUIET: Record<string, string> = {
  held: 'Held: marked as deliberate for now, so it alerts nobody.',
  ignored: 'Ignored: something else owns the value, so it is never drift.',
  'on standby': `On standby: ${TERMS.standby.meaning}`,
};

/** What the verdicts are quiet about on purpose. */
function QuietCounts({ held, ignored, standby }: FleetSummary): ReactNode {
  const counts = Object.entries({ held, ignored, 'on standby': standby }).filter(([, amount]) => amount > 0);
  if (counts.length === 0) return null;
  return (
    <>
      <span className="max-sm:invisible max-sm:block max-sm:h-0"> · </span>
      <Hint content={counts.map(([what]) => QUIET[what]).join(' ')}>
        <Link to="/holds" className="link inline-block">
          {counts.map(([what, amount]) => `${amount} ${what}`).join(', ')}
        </Link>
      </Hint>
    </>
  );
}

function worstNews({ summary, faults, scan }: FleetOverview): string {
  const { byHealth } = summary;
  const worst = HEALTHS.find((health) => byHealth[health] > 0);
  if (!worst) return 'Fleet';
  // An all-clear is only true once everything has been read.
  if (worst === 'in-sync' && faults.length > 0) return 'Part of the fleet could not be read';
  if (worst === 'in-sync' && scan.finishedAt === undefined) return 'Checking the fleet';
  const [one, many] = PREDICATES[worst];
  const amount = byHealth[worst];
  return `${rowsInWords(summary, worst)} ${amount === 1 ? one : many}`;
}

function ScanStatus({ scan: { progress, finishedAt, intervalMs } }: { scan: ScanView }): ReactNode {
  return (
    <div className="text-right text-xs/4">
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
