import clsx from 'clsx';
import { Check, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { type FollowedRequest, nameOfRequest, type RequestStatus } from '../../../core/code/request.ts';
import { capitalised } from '../../../core/text/words.ts';
import { REQUEST_STATUS } from '../../lib/request-status.ts';
import { Ago } from '../ago.tsx';
import { Badge } from '../badge.tsx';
import { HostLink } from '../host-link.tsx';
import { StatusIcon } from '../status-icon.tsx';

const STAGES: readonly RequestStatus[] = ['open', 'merged', 'applied'];

const MEANINGS: Record<RequestStatus, string> = {
  opening: 'The host has not confirmed it yet.',
  open: 'It waits for a review.',
  merged: 'It waits for an apply.',
  applied: 'State has caught up.',
  closed: 'It was closed without being merged.',
  lapsed: '',
};

/** A request's name, how far it has come, and what it waits for. */
export function RequestProgress({ request, action }: { request: FollowedRequest; action?: ReactNode }): ReactNode {
  const { status, url, repository, askedBy, askedAt, checkedAt, fault, warning } = request;
  const name = capitalised(nameOfRequest(request));
  return (
    <section aria-label={name} className="flex items-start gap-2 text-xs/5">
      <StatusIcon look={REQUEST_STATUS[status]} className="mt-0.75 size-3.5" />
      <div className="wrap-anywhere min-w-0 flex-1">
        <div className="flex flex-wrap items-center gap-x-3">
          <HostLink url={url} className="font-semibold">
            {name}
          </HostLink>
          <Stages status={status} />
        </div>
        <p className="text-muted">
          <span aria-live="polite">{MEANINGS[status]}</span> {askedBy} asked for it <Ago at={askedAt} />, in{' '}
          {repository}.
        </p>
        <div data-tone="warning" className="text-tone">
          {warning && <p>{warning}</p>}
          {fault && (
            <p>
              This may be out of date. Asking its host failed <Ago at={checkedAt} />: {fault}
            </p>
          )}
        </div>
      </div>
      {action}
    </section>
  );
}

function Stages({ status }: { status: RequestStatus }): ReactNode {
  const reached = STAGES.indexOf(status);
  if (reached < 0) return <Badge>{REQUEST_STATUS[status].label}</Badge>;
  return (
    <ol aria-label="Progress" className="flex items-center gap-1">
      {STAGES.map((stage, index) => {
        const { label, tone } = REQUEST_STATUS[stage];
        return (
          <li
            key={stage}
            aria-current={index === reached ? 'step' : undefined}
            className={clsx('flex items-center gap-1', index > reached && 'text-muted')}
          >
            {index > 0 && <ChevronRight className="size-3 text-muted" />}
            {index < reached && <Check className="size-3" />}
            {index === reached ? <Badge tone={tone}>{label}</Badge> : label}
          </li>
        );
      })}
    </ol>
  );
}
