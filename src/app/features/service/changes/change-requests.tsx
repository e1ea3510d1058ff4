// The pull requests of a service: each on the card of the change that it keeps, and in a panel once that has gone.
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import type { FollowedRequest } from '../../../../core/code/request.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { QuietButton } from '../../../components/button.tsx';
import { CappedList } from '../../../components/capped.tsx';
import { Panel } from '../../../components/panel.tsx';
import { RequestProgress } from '../../../components/pull-request/request-progress.tsx';
import { useCheckRequests, useRequests } from '../../../lib/pull-requests.ts';
import { useWhyForbidden } from '../../../lib/use-why-forbidden.ts';
import { requestsOf } from './requests.ts';

export function ChangeRequests({ change, view }: { change: OpenChange; view: ServiceView }): ReactNode {
  const requests = useRequests(view.report).data?.requests ?? [];
  return requestsOf(change, view, requests).map((request) => (
    <div key={request.id} className="rounded-md border bg-sunken px-2.5 py-1.5">
      <Request request={request} report={view.report} />
    </div>
  ));
}

export function RequestsPanel({ view }: { view: ServiceView }): ReactNode {
  const requests = useRequests(view.report).data?.requests ?? [];
  const onCards = new Set(view.changes.flatMap((change) => requestsOf(change, view, requests)));
  const others = requests.filter((request) => !onCards.has(request));
  if (others.length === 0) return null;
  return (
    <Panel title="Pull requests" summary="Opened here in the last 30 days">
      <CappedList items={others} limit={3}>
        {(request) => (
          <li key={request.id} className="space-y-1 px-4 py-2.5">
            <p className="wrap-anywhere font-medium">{request.title}</p>
            <Request request={request} report={view.report} />
          </li>
        )}
      </CappedList>
    </Panel>
  );
}

function Request({ request, report }: { request: FollowedRequest; report: ServiceReport }): ReactNode {
  const { mutate, isPending, error } = useCheckRequests(report);
  const forbidden = useWhyForbidden(report);
  const check = request.endedAt === undefined && (
    <QuietButton className="-my-0.5 shrink-0" disabled={isPending} disabledBecause={forbidden} onClick={() => mutate()}>
      Check now
    </QuietButton>
  );
  return (
    <>
      <RequestProgress request={request} action={check} />
      {error && (
        <p role="alert" data-tone="danger" className="pl-5.5 text-tone text-xs/5">
          {error.message}
        </p>
      )}
    </>
  );
}
