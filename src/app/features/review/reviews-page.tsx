import { Link } from '@tanstack/react-router';
import { GitPullRequestArrow } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewList } from '../../../api/review.ts';
import type { ReviewSummary } from '../../../core/review/review.ts';
import { count } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { Badge } from '../../components/badge.tsx';
import { CappedList } from '../../components/capped.tsx';
import { CodeBlock } from '../../components/code-block.tsx';
import { Visible } from '../../components/diff/pieces.tsx';
import { DropZone } from '../../components/drop-zone.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { Panel } from '../../components/panel.tsx';
import { QueryStates } from '../../components/query-states.tsx';
import { ListSkeleton } from '../../components/skeleton.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { SEVERITY } from '../../lib/status.ts';
import { apiUrl } from '../../lib/urls.ts';
import { useReviews } from './api.ts';
import { lookOfReview } from './looks.ts';

export function ReviewsPage(): ReactNode {
  return (
    <div className="space-y-4">
      <PageHeader title="Review" summary="What a plan would break, before it is applied" />
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_26rem]">
        <div className="min-w-0 space-y-4">
          <QueryStates query={useReviews()} subject="the reviews" skeleton={<ListSkeleton />}>
            {({ reviews }) => <Reviews reviews={reviews} />}
          </QueryStates>
        </div>
        <div className="min-w-0 space-y-4">
          <DropZone purpose="plan" />
          <FromPipeline />
        </div>
      </div>
    </div>
  );
}

function Reviews({ reviews }: ReviewList): ReactNode {
  if (reviews.length === 0) {
    return (
      <EmptyState icon={GitPullRequestArrow} title="No plan has been reviewed">
        <p>
          A plan can pass and still take a site offline, or undo a hotfix. Drop one here, or have a pipeline push it, to
          see what it would do to each CDN.
        </p>
      </EmptyState>
    );
  }
  return (
    <Panel title="Plans" summary="Newest first">
      <CappedList items={reviews} limit={30}>
        {(review) => <Row key={review.id} review={review} />}
      </CappedList>
    </Panel>
  );
}

function Row({ review }: { review: ReviewSummary }): ReactNode {
  const { id, name, by, receivedAt, worst, changeCount, isStale } = review;
  const look = lookOfReview(review);
  return (
    <li data-triage className="relative flex gap-2.5 px-4 py-3 hover:bg-sunken">
      <StatusIcon look={look} className="mt-0.5" />
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2">
          <Link
            to="/review/$review"
            params={{ review: id }}
            className="wrap-anywhere font-semibold after:absolute after:inset-0"
          >
            <Visible text={name} />
          </Link>
          <Badge tone={look.tone}>{look.label}</Badge>
        </p>
        {worst && (
          <p className="wrap-anywhere mt-0.5">
            <span data-tone={look.tone} className="font-medium text-tone">
              {SEVERITY[worst.severity].label}
            </span>{' '}
            · <Visible text={worst.title} />
          </p>
        )}
        {isStale && <p className="mt-0.5">A service in it has changed since. Review a new plan.</p>}
        <p className="mt-0.5 text-muted text-xs">
          {count(changeCount, 'change')} read · <Ago at={receivedAt} /> by {by}
        </p>
      </div>
    </li>
  );
}

function FromPipeline(): ReactNode {
  const url = new URL(apiUrl('/reviews/pr-123'), location.href).href;
  const code = `terraform show -json tfplan |\n  curl --fail-with-body -T - \\\n  -H "Authorization: Bearer $TOKEN" \\\n  ${url}`;
  return (
    <Panel title="From a pipeline">
      <div className="space-y-3 p-4 text-muted">
        <CodeBlock code={code} />
        <p>
          To stop a merge, run <code className="text-ink text-xs">driftline review</code> there instead. It needs no
          credentials, and exits with 2 on a hazard, or 1 if it could not judge the whole plan.
        </p>
      </div>
    </Panel>
  );
}
