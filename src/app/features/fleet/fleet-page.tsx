import clsx from 'clsx';
import { memo, type ReactNode, useMemo } from 'react';
import type { FleetOverview } from '../../../api/fleet.ts';
import { QueryStates } from '../../components/query-states.tsx';
import { type PagePoll, useFleet, useFleetPage } from '../../lib/queries.ts';
import { Coverage } from './coverage.tsx';
import { EmptyFleet } from './empty-fleet.tsx';
import { EpisodesPanel } from './episodes-panel.tsx';
import { Faults } from './faults.tsx';
import { type FilterProps, queryFor } from './filter.ts';
import { FirstRun } from './first-run.tsx';
import { FleetHeader } from './fleet-header.tsx';
import { FleetSkeleton } from './fleet-skeleton.tsx';
import { HealthCounts } from './health-counts.tsx';
import { ServiceList } from './service-list.tsx';

// The filter means nothing to these.
const Header = memo(FleetHeader);
const Causes = memo(Faults);
const Episodes = memo(EpisodesPanel);
const Uncovered = memo(Coverage);

export function FleetPage(filtering: FilterProps): ReactNode {
  const overview = useFleet();
  const rows = useFleetPage(queryFor(filtering.filter));
  // The counts and the rows are two answers, and neither is good news while the other cannot be renewed.
  const query = { data: overview.data, error: overview.error ?? rows.error };
  return (
    <QueryStates query={query} subject="the fleet" skeleton={<FleetSkeleton />}>
      {(answer, staleBecause) => (
        <Overview answer={answer} rows={rows} isOutOfDate={Boolean(staleBecause)} {...filtering} />
      )}
    </QueryStates>
  );
}

interface Props extends FilterProps {
  answer: FleetOverview;
  rows: PagePoll;
  isOutOfDate: boolean;
}

function Overview({ answer, rows, isOutOfDate, ...filtering }: Props): ReactNode {
  const fleet = useMemo(() => (isOutOfDate ? outOfDate(answer) : answer), [answer, isOutOfDate]);
  if (fleet.isFirstRun) return <FirstRun fleet={fleet} />;
  const hasOutage = fleet.summary.byHealth.down > 0;
  // On a phone, nothing that can wait stands between the top of the page and a service that is down.
  return (
    <div className="flex flex-col gap-3 max-sm:-mt-2 sm:gap-4">
      <Header fleet={fleet} />
      <div className={clsx('empty:hidden', hasOutage && 'max-sm:order-1')}>
        <Causes obstacles={fleet.obstacles} unconnected={fleet.unconnected} />
      </div>
      {fleet.summary.services === 0 ? (
        <EmptyFleet fleet={fleet} />
      ) : (
        <>
          <HealthCounts byHealth={fleet.summary.byHealth} {...filtering} />
          <div className="max-lg:order-2">
            <Episodes />
          </div>
          <ServiceList fleet={fleet} rows={rows} isOutOfDate={isOutOfDate} {...filtering} />
        </>
      )}
      <div className="order-3 empty:hidden">
        <Uncovered fleet={fleet} />
      </div>
    </div>
  );
}

function outOfDate(fleet: FleetOverview): FleetOverview {
  const { byHealth: was } = fleet.summary;
  const summary = { ...fleet.summary, byHealth: { ...was, unknown: was.unknown + was['in-sync'], 'in-sync': 0 } };
  return { ...fleet, summary, scan: { ...fleet.scan, progress: undefined } };
}
