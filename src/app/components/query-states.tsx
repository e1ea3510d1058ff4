import { useMutation, useQueryClient } from '@tanstack/react-query';
import { ClockAlert, RotateCw, ShieldX, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasStatus } from '../lib/api.ts';
import { useFleet } from '../lib/queries.ts';
import { ageOfAnswer } from '../lib/query-client.ts';
import { serverNow } from '../lib/server-clock.ts';
import type { Poll } from '../lib/use-poll.ts';
import { Ago } from './ago.tsx';
import { Button } from './button.tsx';
import { Callout } from './callout.tsx';
import { EmptyState } from './empty-state.tsx';
import { PageSkeleton } from './skeleton.tsx';
import { Spinner } from './status-icon.tsx';

interface Props<T> {
  query: Poll<T>;
  /** What is being read, as it would stand in the middle of a sentence: "the fleet". */
  subject: string;
  /** Stands in until the first answer. It should have the shape of what will come. */
  skeleton?: ReactNode;
  /** `staleBecause` is present while `data` cannot be renewed. Show no good news then. */
  children(data: T, staleBecause: Error | undefined): ReactNode;
}

/** A screen's loading, forbidden, error and stale states. Only the screen knows what empty means. */
export function QueryStates<T>({ query: { data, error }, subject, skeleton, children }: Props<T>): ReactNode {
  if (error && hasStatus(error, 403)) return <Forbidden subject={subject} error={error} />;
  if (data === undefined) return error ? <Failed subject={subject} error={error} /> : (skeleton ?? <PageSkeleton />);
  return (
    <>
      {error && <Stale answer={data} error={error} />}
      {children(data, error ?? undefined)}
    </>
  );
}

function Forbidden({ subject, error }: { subject: string; error: Error }): ReactNode {
  return (
    <EmptyState icon={ShieldX} tone="warning" title={`You may not see ${subject}`}>
      <p role="alert" className="font-medium text-ink">
        {error.message}
      </p>
      <p>Ask whoever runs Driftline for access.</p>
      <RetryButton />
    </EmptyState>
  );
}

function Failed({ subject, error }: { subject: string; error: Error }): ReactNode {
  const title = `${subject.charAt(0).toUpperCase()}${subject.slice(1)} could not be loaded`;
  return (
    <EmptyState icon={Unplug} tone="danger" title={title}>
      <p role="alert" className="font-medium text-ink">
        {error.message}
      </p>
      <p>This says nothing about your CDNs. The page keeps trying by itself.</p>
      <RetryButton />
    </EmptyState>
  );
}

function Stale({ answer, error }: { answer: unknown; error: Error }): ReactNode {
  const fleet = useFleet();
  // The shell's banner already says so, for the whole page.
  if (fleet.data && fleet.error) return null;
  const age = ageOfAnswer(answer);
  return (
    <Callout
      role="alert"
      tone="warning"
      icon={ClockAlert}
      title="This is out of date"
      action={<RetryButton className="max-sm:ml-6.5" />}
    >
      {error.message}{' '}
      {age !== undefined && (
        <span aria-live="off">
          What you see was read <Ago at={serverNow() - age} />.
        </span>
      )}
    </Callout>
  );
}

function RetryButton({ className }: { className?: string }): ReactNode {
  const client = useQueryClient();
  const retry = useMutation({ mutationFn: () => client.refetchQueries({ type: 'active' }) });
  return (
    <Button className={className} disabled={retry.isPending} onClick={() => retry.mutate()}>
      {retry.isPending ? <Spinner /> : <RotateCw />}
      Try again
    </Button>
  );
}
