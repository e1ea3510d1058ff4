import { Link } from '@tanstack/react-router';
import { ChevronLeft, Link2, OctagonX, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewView } from '../../../api/review.ts';
import type { Skipped } from '../../../core/review/hazard.ts';
import { isErrored, type Review, scopeOf, skippedIn, verdictInWords } from '../../../core/review/review.ts';
import { Address } from '../../components/address.tsx';
import { Ago } from '../../components/ago.tsx';
import { ButtonLink } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { Visible } from '../../components/diff/pieces.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Panel } from '../../components/panel.tsx';
import { Prose } from '../../components/prose.tsx';
import { QueryStates } from '../../components/query-states.tsx';
import { hasStatus } from '../../lib/api.ts';
import { pageUrl } from '../../lib/urls.ts';
import { useReview } from './api.ts';
import { Hazards } from './hazards.tsx';
import { lookOfReview } from './looks.ts';
import { ActionBadge, PlannedChanges } from './planned-changes.tsx';

export function ReviewPage({ id }: { id: string }): ReactNode {
  const query = useReview(id);
  if (hasStatus(query.error, 404)) {
    return (
      <EmptyState icon={SearchX} title="There is no such review">
        <p>{query.error?.message}</p>
        <ButtonLink to="/review" variant="primary">
          Go to the reviews
        </ButtonLink>
      </EmptyState>
    );
  }
  return (
    <div className="space-y-4">
      <QueryStates query={query} subject="the review">
        {(view) => (
          <>
            <Header view={view} />
            <Verdict view={view} />
            <Hazards review={view.review} />
            <SkippedChecks
              title="Not judged"
              summary="These keep the plan from being cleared"
              checks={skippedIn(view.review).blockers}
            />
            <PlannedChanges review={view.review} />
            <Limits review={view.review} />
          </>
        )}
      </QueryStates>
    </div>
  );
}

function Header({ view: { id, name, by, receivedAt, review } }: { view: ReviewView }): ReactNode {
  return (
    <header className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3 pb-1">
      <div className="min-w-0">
        <Link
          to="/review"
          className="-mt-2 mb-1 -ml-1 flex min-h-6 w-fit items-center gap-0.5 text-muted hover:text-ink"
        >
          <ChevronLeft className="size-4" />
          Reviews
        </Link>
        <h1 className="wrap-anywhere font-semibold text-2xl tracking-tight">
          <Visible text={name} />
        </h1>
        <p className="mt-0.5 text-muted">
          {review.format === 'pulumi-preview' ? 'Pulumi preview' : 'Terraform plan'}
          {review.madeAt !== undefined && (
            <>
              {' '}
              made <Ago at={review.madeAt} />
            </>
          )}{' '}
          · reviewed <Ago at={receivedAt} /> for {by}
        </p>
      </div>
      <CopyButton label="Copy link" icon={Link2} shortcut="copy-link" text={() => pageUrl(`/review/${id}`)}>
        Copy link
      </CopyButton>
    </header>
  );
}

function Verdict({ view }: { view: ReviewView }): ReactNode {
  const { review } = view;
  const { tone, icon } = isErrored(review) ? ({ tone: 'danger', icon: OctagonX } as const) : lookOfReview(view);
  return (
    <Callout role="status" tone={tone} icon={icon} title={verdictInWords(review)}>
      {review.caveats.map(({ message }) => (
        <p key={message} className="wrap-anywhere">
          {message}
        </p>
      ))}
      <p className="text-muted">{scopeOf(review)}</p>
    </Callout>
  );
}

function SkippedChecks({ title, summary, checks }: { title: string; summary: string; checks: Skipped[] }): ReactNode {
  if (checks.length === 0) return null;
  return (
    <Panel title={title} summary={summary}>
      <CappedList items={checks} limit={10}>
        {({ check, reason, advice }) => (
          <li key={check + reason} className="wrap-anywhere px-4 py-2.5">
            <p className="font-medium">
              <Visible text={check} />
            </p>
            <p className="text-muted">
              <Prose text={reason} />
            </p>
            {advice && <p>{advice}</p>}
          </li>
        )}
      </CappedList>
    </Panel>
  );
}

function Limits({ review }: { review: Review }): ReactNode {
  const { unsupported } = review;
  return (
    <>
      <SkippedChecks
        title="Skipped checks"
        summary="The result above does not cover these"
        checks={skippedIn(review).others}
      />
      {unsupported.length > 0 && (
        <Panel title="Other types" summary="Changes to types that Driftline does not read">
          <CappedList items={unsupported} limit={10}>
            {(change) => (
              <li key={change.address} className="flex gap-2.5 px-4 py-2">
                <ActionBadge change={change} />
                <Address address={change.address} />
              </li>
            )}
          </CappedList>
        </Panel>
      )}
    </>
  );
}
