import { Link } from '@tanstack/react-router';
import { ChevronLeft, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { ButtonLink } from '../../components/button.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { QueryStates } from '../../components/query-states.tsx';
import { hasStatus } from '../../lib/api.ts';
import { useService } from '../../lib/service-query.ts';
import { withoutGoodNews } from '../../lib/status.ts';
import { useRange } from '../../lib/use-range.ts';
import { AttentionPanel } from './attention-panel.tsx';
import { CosmeticPanel } from './cosmetic-panel.tsx';
import { DiagramPanel } from './diagram/diagram-panel.tsx';
import { Differences } from './differences-panel.tsx';
import { Footnotes } from './footnotes.tsx';
import { AuditPanel, RepairsPanel, RepairsUnderWay } from './history.tsx';
import { useHoldControls } from './hold-controls.ts';
import { IgnoredPanel } from './ignored-panel.tsx';
import { FollowLink } from './links.tsx';
import { isUnsettled } from './pools.ts';
import { PoolsPanel } from './pools-panel.tsx';
import { ServiceHeader } from './service-header.tsx';
import { ServiceSkeleton } from './service-skeleton.tsx';
import { StagesPanel } from './stages-panel.tsx';
import { AheadOfStatePanel } from './state-moves.tsx';
import { TimelinePanel } from './timeline/timeline-panel.tsx';
import { VerdictCards } from './verdict-cards.tsx';

export function ServicePage({ service }: { service: ServiceRef }): ReactNode {
  const [range] = useRange();
  const query = useService(service, range);
  return (
    <div className="-mt-2 space-y-4">
      <Link
        to="/"
        search={({ hours, from, to }) => ({ hours, from, to })}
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
  return { ...view, verdicts: withoutGoodNews(view.verdicts), unknownReason: error.message };
}

function Service({ view }: { view: ServiceView }): ReactNode {
  const { ServiceHolds } = useHoldControls();
  // What is wrong now comes before how it came about.
  const hasChanges = view.report.resources.some(
    ({ differences, absorbed }) => differences.length + absorbed.length > 0,
  );
  // What keeps Driftline quiet comes before the diff that it qualifies. With nothing in force, it can wait.
  const isQuieted =
    view.holds.length > 0 || view.report.isStandby || view.report.resources.some(({ ignored }) => ignored.length > 0);
  const hasTrafficMoved = view.report.pools?.some(isUnsettled);
  return (
    <FollowLink view={view}>
      <ServiceHeader view={view} />
      <VerdictCards view={view} />
      <RepairsUnderWay repairs={view.repairs} />
      <AttentionPanel view={view} />
      {isQuieted && <ServiceHolds view={view} />}
      <StagesPanel report={view.report} />
      <DiagramPanel view={view} />
      {hasTrafficMoved && <PoolsPanel view={view} />}
      {!hasChanges && <TimelinePanel view={view} />}
      <Differences view={view} />
      {hasChanges && <TimelinePanel view={view} />}
      {!hasTrafficMoved && <PoolsPanel view={view} />}
      <AheadOfStatePanel view={view} />
      {!isQuieted && <ServiceHolds view={view} />}
      <CosmeticPanel report={view.report} />
      <IgnoredPanel report={view.report} />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <div className="min-w-0 space-y-4">
          <Footnotes report={view.report} />
        </div>
        <div className="min-w-0 space-y-4">
          <RepairsPanel repairs={view.repairs} />
          <AuditPanel service={view.report} />
        </div>
      </div>
    </FollowLink>
  );
}
