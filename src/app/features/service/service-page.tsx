import { Link } from '@tanstack/react-router';
import { ChevronLeft, SearchX } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { ButtonLink } from '../../components/button.tsx';
import { LayoutSwitch } from '../../components/diff/layout.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { QueryStates } from '../../components/query-states.tsx';
import { hasStatus } from '../../lib/api.ts';
import { lastFleetSearch } from '../../lib/fleet-search.ts';
import { useService } from '../../lib/service-query.ts';
import type { ServiceViewName } from '../../lib/service-views.ts';
import { withoutGoodNews } from '../../lib/status.ts';
import { useRange } from '../../lib/use-range.ts';
import { ChangesView } from './changes/changes-view.tsx';
import { ConfigurationView } from './configuration/configuration-view.tsx';
import { HistoryView, RepairsUnderWay } from './history.tsx';
import { ServiceHeader } from './service-header.tsx';
import { ServiceSkeleton } from './service-skeleton.tsx';
import { TimelinePanel } from './timeline/timeline-panel.tsx';
import { useViewName, ViewTabs } from './view-tabs.tsx';

export function ServicePage({ service }: { service: ServiceRef }): ReactNode {
  const [range] = useRange();
  const query = useService(service, range);
  return (
    <div className="-mt-2 space-y-4">
      <Link
        to="/"
        search={({ hours, from, to }) => ({ ...lastFleetSearch(), hours, from, to })}
        className="mb-2 -ml-1 flex w-fit items-center gap-0.5 rounded-sm text-muted hover:text-ink"
      >
        <ChevronLeft />
        Fleet
      </Link>
      {hasStatus(query.error, 404) ? (
        <NotFound service={service} />
      ) : (
        <QueryStates query={query} subject="the service" skeleton={<ServiceSkeleton />}>
          {(view, staleBecause) => <Service view={staleBecause ? outOfDate(view, staleBecause) : view} />}
        </QueryStates>
      )}
    </div>
  );
}

function NotFound({ service }: { service: ServiceRef }): ReactNode {
  return (
    <EmptyState icon={SearchX} title="Service not found">
      <p role="alert">
        Driftline watches no service with the id <code className="wrap-anywhere text-ink text-xs">{service.id}</code>.
        It may have left its state, or its first scan may not have ended.
      </p>
      <div className="flex flex-wrap justify-center gap-2">
        <ButtonLink to="/" variant="primary">
          See the fleet
        </ButtonLink>
        <ButtonLink to="/sources">Check the sources</ButtonLink>
      </div>
    </EmptyState>
  );
}

function outOfDate(view: ServiceView, error: Error): ServiceView {
  const shared = view.shared.map((one) => ({ ...one, verdicts: withoutGoodNews(one.verdicts) }));
  return { ...view, shared, verdicts: withoutGoodNews(view.verdicts), unknownReason: error.message };
}

const VIEWS: Record<ServiceViewName, ComponentType<{ view: ServiceView }>> = {
  changes: ChangesView,
  timeline: TimelinePanel,
  configuration: ConfigurationView,
  history: HistoryView,
};

function Service({ view }: { view: ServiceView }): ReactNode {
  const name = useViewName();
  const View = VIEWS[name];
  const hasDiffs =
    name === 'changes' &&
    (view.report.resources.some((one) => one.differences.length + one.absorbed.length > 0) ||
      view.shared.some(({ verdicts }) => verdicts.matchesState === 'no'));
  return (
    <>
      <div className="space-y-1">
        <ServiceHeader view={view} />
        <div className="flex items-center border-b">
          <ViewTabs service={view.report} />
          {hasDiffs && <LayoutSwitch />}
        </div>
      </div>
      <RepairsUnderWay repairs={view.repairs} />
      <View view={view} />
    </>
  );
}
