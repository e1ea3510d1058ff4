import clsx from 'clsx';
import { memo, type ReactNode, useDeferredValue, useMemo } from 'react';
import { QueryStates } from '../../components/query-states.tsx';
import { type Fleet, useFleet } from '../../lib/queries.ts';
import { withoutGoodNews } from '../../lib/status.ts';
import { Coverage } from './coverage.tsx';
import { EmptyFleet } from './empty-fleet.tsx';
import { EpisodesPanel } from './episodes-panel.tsx';
import { Faults } from './faults.tsx';
import type { FilterProps } from './filter.ts';
import { FirstRun, isFirstRun } from './first-run.tsx';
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
  return (
    <QueryStates query={useFleet()} subject="the fleet" skeleton={<FleetSkeleton />}>
      {(answer, staleBecause) => <Overview answer={answer} isOutOfDate={Boolean(staleBecause)} {...filtering} />}
    </QueryStates>
  );
}

function Overview({
  answer,
  isOutOfDate,
  ...filtering
}: FilterProps & { answer: Fleet; isOutOfDate: boolean }): ReactNode {
  // Deferred, a new answer is drawn in pieces, between which the page takes input.
  const drawn = useDeferredValue(answer);
  const isDoubted = useDeferredValue(isOutOfDate) || isOutOfDate;
  const fleet = useMemo(() => (isDoubted ? outOfDate(drawn) : drawn), [drawn, isDoubted]);
  if (isFirstRun(fleet)) return fleet.isWhole ? <FirstRun fleet={fleet} /> : <FleetSkeleton />;
  const hasOutage = fleet.summary.byHealth.down > 0;
  // On a phone, nothing that can wait stands between the top of the page and a service that is down.
  return (
    <div className="flex flex-col gap-3 max-sm:-mt-2 sm:gap-4">
      <Header fleet={fleet} />
      <div className={clsx('empty:hidden', hasOutage && 'max-sm:order-1')}>
        <Causes fleet={fleet} />
      </div>
      {fleet.services.length === 0 ? (
        <EmptyFleet fleet={fleet} />
      ) : (
        <>
          <HealthCounts byHealth={fleet.summary.byHealth} {...filtering} />
          <div className="max-lg:order-2">
            <Episodes />
          </div>
          <ServiceList fleet={fleet} {...filtering} />
        </>
      )}
      <div className="order-3 empty:hidden">{fleet.isWhole && <Uncovered fleet={fleet} />}</div>
    </div>
  );
}

function outOfDate(fleet: Fleet): Fleet {
  const { byHealth: was } = fleet.summary;
  const summary = { ...fleet.summary, byHealth: { ...was, unknown: was.unknown + was['in-sync'], 'in-sync': 0 } };
  const services = fleet.services.map((row) => ({ ...row, verdicts: withoutGoodNews(row.verdicts) }));
  return { ...fleet, services, summary, scan: { ...fleet.scan, progress: undefined } };
}
