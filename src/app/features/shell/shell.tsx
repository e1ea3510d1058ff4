import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../../components/empty-state.tsx';
import { hasStatus } from '../../lib/api.ts';
import { useFleet } from '../../lib/queries.ts';
import { ConnectionLost, StaleData } from './connection.tsx';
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
        {fleet && !error && <StaleData fleet={fleet} />}
      </div>
      <main className="mx-auto max-w-340 px-3 pt-6 pb-16 sm:px-6">{isSignedOut ? <SignIn /> : children}</main>
    </>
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
