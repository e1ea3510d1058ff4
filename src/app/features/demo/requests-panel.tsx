import type { ReactNode } from 'react';
import type { DemoRequest } from '../../../api/demo.ts';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { ErrorCallout } from '../../components/callout.tsx';
import { REQUEST_STATUS } from '../../lib/request-status.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { useRepositoryAction } from './api.ts';
import { NextStepButton } from './next-step.tsx';
import { CloseButton, Result } from './parts.tsx';

/** Stands in for the pages of the repository's host. */
export function RequestsPanel({ requests, onClose }: { requests: DemoRequest[]; onClose(): void }): ReactNode {
  const write = useRepositoryAction();
  const forbidden = useWhyForbidden();
  return (
    <section aria-label="Pull requests">
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted">
          <strong className="font-semibold text-ink">Be the reviewer.</strong> The team’s repository is simulated too.{' '}
          {requests.length === 0 && 'It has no pull request yet: press Keep in code on search or www to open one.'}
        </p>
        <CloseButton label="Close the panel" onClose={onClose} />
      </div>
      <ul className="*:mt-2">
        {requests.map(({ number, title, description, status }) => (
          <li key={number} className="flex flex-wrap items-start gap-2 rounded-lg border bg-surface px-3 py-2">
            <div className="wrap-anywhere min-w-0 flex-1 basis-64">
              <p className="font-medium">
                <Badge tone={REQUEST_STATUS[status].tone}>{REQUEST_STATUS[status].label}</Badge> #{number} {title}
              </p>
              <details className="text-muted text-xs/6">
                <summary className="cursor-pointer">Description</summary>
                <pre className="whitespace-pre-wrap text-xs/5">{description}</pre>
              </details>
            </div>
            {status !== 'closed' && <NextStepButton request={number} status={status} write={write} />}
            {status === 'open' && (
              <Button
                disabled={write.isPending}
                disabledBecause={forbidden}
                onClick={() => write.mutate({ action: 'close', request: number })}
              >
                Close #{number}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <div role="status" className="*:mt-2">
        {write.data && <Result {...write.data} />}
        <ErrorCallout error={write.error} />
      </div>
    </section>
  );
}
