import { useMutation } from '@tanstack/react-query';
import { Link, useLocation } from '@tanstack/react-router';
import { CircleUser, KeyRound, LogOut, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { describeGrant, hasRole } from '../../../core/access.ts';
import { ErrorCallout } from '../../components/callout.tsx';
import { Dropdown } from '../../components/dropdown.tsx';
import { post } from '../../lib/api.ts';
import { useSession } from '../../lib/queries.ts';
import { pageUrl } from '../../lib/urls.ts';

const ITEM = 'flex w-full items-center gap-2 rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-sunken';

/** One person with the access token has nothing to sign out of, but can issue tokens. */
export function Account({ side }: { side: 'top' | 'bottom' }): ReactNode {
  const session = useSession().data;
  const page = useLocation({ select: ({ href }) => href });
  const signOut = useMutation({
    mutationFn: () => post('/session/end', {}, z.unknown()),
    onSuccess: () => location.assign(pageUrl('/')),
  });
  if (!session || session.isDemo) return null;
  const { identity } = session;
  const button = {
    'aria-label': `Account: ${identity.name}`,
    className: 'flex h-8 min-w-8 items-center justify-center gap-1.5 rounded-md text-muted hover:text-ink',
    children: (
      <>
        <CircleUser className="size-4.5" />
        {side === 'top' && <span className="max-w-44 truncate">{identity.name}</span>}
      </>
    ),
  };
  return (
    <Dropdown button={button} label="Account" side={side} align="end">
      {(close) => (
        <>
          <div className="wrap-anywhere border-b px-3 py-2.5">
            <p className="font-semibold">{identity.name}</p>
            <p className="text-muted first-letter:uppercase">
              {identity.grants?.map(describeGrant).join('; ') ?? 'Signed in with the access token'}
            </p>
          </div>
          <div className="p-1">
            {hasRole(identity, 'admin') && (
              <Link to="/access" className={ITEM} onClick={close}>
                <KeyRound />
                {identity.credential ? 'Tokens and sessions' : 'API tokens'}
              </Link>
            )}
            {identity.credential && (
              <>
                <a href={pageUrl(`/auth/login?${new URLSearchParams({ page, account: 'other' })}`)} className={ITEM}>
                  <Users />
                  Switch account
                </a>
                <button type="button" className={ITEM} onClick={() => signOut.mutate()}>
                  <LogOut />
                  Sign out
                </button>
              </>
            )}
            <ErrorCallout error={signOut.error} />
          </div>
        </>
      )}
    </Dropdown>
  );
}
