import { KeyRound, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Ago } from '../../components/ago.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { hasStatus } from '../../lib/api.ts';
import { useFleet } from '../../lib/queries.ts';
import { TopBar } from './top-bar.tsx';
import { useTabTitle } from './use-tab-title.ts';

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { data: fleet, error } = useFleet();
  const isSignedOut = hasStatus(error, 401);
  useTabTitle(fleet, error);
  return (
    <>
      <div className="sticky top-0 z-30">
        <TopBar />
        {fleet && error && !isSignedOut && <ConnectionLost since={fleet.now} error={error} />}
      </div>
      <main className="mx-auto max-w-340 px-3 pt-6 pb-16 sm:px-6">{isSignedOut ? <SignIn /> : children}</main>
    </>
  );
}

function ConnectionLost({ since, error }: { since: number; error: Error }): ReactNode {
  return (
    <div role="alert" className="bg-danger-solid text-white">
      <div className="mx-auto flex max-w-340 gap-2.5 px-3 py-2.5 sm:px-6">
        <Unplug className="mt-0.5" />
        <p>
          <strong className="font-semibold">This page is out of date.</strong> {error.message} The last answer came{' '}
          <span aria-live="off">
            <Ago at={since} />
          </span>
          . Trying again.
        </p>
      </div>
    </div>
  );
}

function SignIn(): ReactNode {
  return (
    <EmptyState icon={KeyRound} tone="accent" title="Open your sign-in link">
      <p>
        When <code className="text-ink">driftline serve</code> started, it printed a link that holds an access token.
        Open that link in this browser. If the server has restarted since, use the newest one.
      </p>
    </EmptyState>
  );
}
