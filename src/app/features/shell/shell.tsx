import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../components/button.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { hasStatus } from '../../lib/api.ts';
import { focusContent } from '../../lib/focus.ts';
import { useFleet, useSession } from '../../lib/queries.ts';
import { ConnectionLost, StaleData, StoreFault } from './connection.tsx';
import { Footer } from './footer.tsx';
import { useTheme } from './theme.tsx';
import { TopBar } from './top-bar.tsx';
import { useFocusAfterNavigation } from './use-focus-after-navigation.ts';
import { useTab } from './use-tab.ts';

interface Props {
  /** Goes in the top bar. */
  search: ReactNode;
  /** Goes in the footer. */
  hints: ReactNode;
  children: ReactNode;
}

export function Shell({ search, hints, children }: Props): ReactNode {
  const { data: fleet, error } = useFleet();
  const isSignedOut = hasStatus(error, 401);
  useTheme();
  useTab(fleet, error);
  useFocusAfterNavigation();
  return (
    <div className="flex flex-1 flex-col">
      <SkipLink />
      <div className="sticky top-0 z-30">
        <TopBar search={search} />
        {fleet && error && !isSignedOut && <ConnectionLost since={fleet.now} error={error} />}
        {fleet?.storeFault && !error && <StoreFault fault={fleet.storeFault} />}
        {fleet?.summary.stale && !error && <StaleData {...fleet.summary.stale} />}
      </div>
      <main
        id="content"
        className="mx-auto w-full max-w-340 flex-1 px-3 pt-6 pb-10 outline-none sm:px-6 [&_h1]:outline-none"
      >
        {isSignedOut ? <SignIn /> : children}
      </main>
      {!isSignedOut && <Footer hints={hints} />}
    </div>
  );
}

function SkipLink(): ReactNode {
  return (
    // biome-ignore lint/a11y/useValidAnchor: It is a link, but following it would put a fragment in a URL that gets shared.
    <a
      href="#content"
      className="fixed top-2 left-2 z-50 rounded-md border bg-surface px-3 py-1.5 font-medium shadow-float not-focus:-translate-y-16 not-focus:opacity-0"
      onClick={(event) => {
        event.preventDefault();
        focusContent();
      }}
    >
      Skip to content
    </a>
  );
}

function SignIn(): ReactNode {
  if (useSession().data?.identity.credential) {
    return (
      <EmptyState icon={KeyRound} tone="accent" title="Your session has ended">
        <p>It expired, or was revoked. Scans and repairs go on without it.</p>
        <Button variant="primary" onClick={() => location.reload()}>
          Sign in again
        </Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={KeyRound} tone="accent" title="Open your sign-in link">
      <p>
        When <code className="text-ink">driftline serve</code> started, it printed a link that holds an access token.
        Open that link in this browser. If the server has restarted since, use the newest one.
      </p>
    </EmptyState>
  );
}
