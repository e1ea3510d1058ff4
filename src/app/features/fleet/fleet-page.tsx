import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetView } from '../../../api/views.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { PageSkeleton } from '../../components/skeleton.tsx';
import { useFleet } from '../../lib/queries.ts';
import { withoutGoodNews } from '../../lib/status.ts';
import { Coverage } from './coverage.tsx';
import { EmptyFleet } from './empty-fleet.tsx';
import { EpisodesPanel } from './episodes-panel.tsx';
import { Faults } from './faults.tsx';
import type { FilterProps } from './filter.ts';
import { FleetHeader } from './fleet-header.tsx';
import { HealthCounts } from './health-counts.tsx';
import { ServiceList } from './service-list.tsx';

export function FleetPage(filtering: FilterProps): ReactNode {
  const { data, error } = useFleet();
  if (!data && !error) return <PageSkeleton />;
  if (!data) {
    return (
      <EmptyState icon={Unplug} tone="danger" title="The fleet could not be loaded">
        <p role="alert">{error?.message} This page keeps trying.</p>
      </EmptyState>
    );
  }
  const fleet = error ? outOfDate(data) : data;
  return (
    <div className="space-y-4">
      <FleetHeader fleet={fleet} />
      <Faults fleet={data} />
      {fleet.services.length === 0 ? (
        <EmptyFleet fleet={fleet} />
      ) : (
        <>
          <HealthCounts services={fleet.services} {...filtering} />
          <EpisodesPanel />
          <ServiceList fleet={fleet} {...filtering} />
        </>
      )}
      <Coverage fleet={fleet} />
    </div>
  );
}

function outOfDate(fleet: FleetView): FleetView {
  const services = fleet.services.map((row) => ({ ...row, verdicts: withoutGoodNews(row.verdicts) }));
  return { ...fleet, services, scan: { ...fleet.scan, progress: undefined } };
}
