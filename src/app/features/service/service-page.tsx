import { Link } from '@tanstack/react-router';
import { ChevronLeft, SearchX, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import type { ServiceRef } from '../../../core/report.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { PageSkeleton } from '../../components/skeleton.tsx';
import { hasStatus } from '../../lib/api.ts';
import { withoutGoodNews } from '../../lib/status.ts';
import { useRange } from '../../lib/use-range.ts';
import { ServiceHolds } from '../holds/service-holds.tsx';
import { useService } from './api.ts';
import { AttentionPanel } from './attention-panel.tsx';
import { CosmeticPanel } from './cosmetic-panel.tsx';
import { DiagramPanel } from './diagram/diagram-panel.tsx';
import { Differences } from './differences-panel.tsx';
import { Footnotes } from './footnotes.tsx';
import { AuditPanel, RepairsPanel, RepairsUnderWay } from './history.tsx';
import { IgnoredPanel } from './ignored-panel.tsx';
import { ServiceHeader } from './service-header.tsx';
import { StagesPanel } from './stages-panel.tsx';
import { AheadOfStatePanel } from './state-moves.tsx';
import { TimelinePanel } from './timeline/timeline-panel.tsx';
import { VerdictCards } from './verdict-cards.tsx';

export function ServicePage({ service }: { service: ServiceRef }): ReactNode {
  const [range] = useRange();
  const { data, error } = useService(service, range);
  const isGone = hasStatus(error, 404);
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
      {!data && !error && <PageSkeleton />}
      {error && (!data || isGone) && (
        <EmptyState
          icon={isGone ? SearchX : Unplug}
          tone={isGone ? 'neutral' : 'danger'}
          title={isGone ? 'Service not found' : 'The service could not be loaded'}
        >
          <p role="alert">{error.message}</p>
        </EmptyState>
      )}
      {data && !isGone && <Service view={error ? outOfDate(data, error) : data} />}
    </div>
  );
}

function outOfDate(view: ServiceView, error: Error): ServiceView {
  return { ...view, verdicts: withoutGoodNews(view.verdicts), unknownReason: error.message };
}

function Service({ view }: { view: ServiceView }): ReactNode {
  // One edit to a tree can open a lane for every rule, and those would push the tree itself out of sight.
  const hasTree = view.report.resources.some(({ tree }) => tree);
  // What keeps Driftline quiet comes before the diff that it qualifies. With nothing in force, it can wait.
  const isQuieted =
    view.holds.length > 0 || view.report.isStandby || view.report.resources.some(({ ignored }) => ignored.length > 0);
  return (
    <>
      <ServiceHeader view={view} />
      <VerdictCards view={view} />
      <RepairsUnderWay repairs={view.repairs} />
      <AttentionPanel view={view} />
      {isQuieted && <ServiceHolds view={view} />}
      <StagesPanel report={view.report} />
      <DiagramPanel view={view} />
      {!hasTree && <TimelinePanel view={view} />}
      <Differences view={view} />
      {hasTree && <TimelinePanel view={view} />}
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
    </>
  );
}
