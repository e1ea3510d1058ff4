import { Link } from '@tanstack/react-router';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../components/badge.tsx';
import { useSession } from '../../lib/queries.ts';
import { publicUrl } from '../../lib/urls.ts';
import { Account } from './account.tsx';
import { ConnectionMode } from './connection.tsx';
import { Navigation } from './navigation.tsx';
import { ThemeSwitch } from './theme.tsx';

export function TopBar({ search }: { search: ReactNode }): ReactNode {
  const session = useSession().data;
  const isReadOnly = session?.connections.length && session.connections.every(({ readOnlyReason }) => readOnlyReason);
  return (
    <header className="border-b bg-surface">
      <div className="mx-auto flex h-12 max-w-340 items-center gap-1 px-3 sm:gap-3 sm:px-6">
        <Link
          to="/"
          className="flex shrink-0 items-center gap-2 rounded-md font-semibold text-base tracking-tight max-sm:hidden"
        >
          <img src={publicUrl('favicon.svg')} alt="" className="size-6" />
          Driftline
        </Link>
        <Navigation />
        {Boolean(isReadOnly) && (
          <span className="flex max-sm:hidden">
            <Badge>
              <Lock />
              Read-only
            </Badge>
          </span>
        )}
        {search}
        <ConnectionMode />
        {/* A narrow screen has these in the footer. */}
        <div className="flex items-center gap-2 max-md:hidden">
          <ThemeSwitch />
          <Account side="bottom" />
        </div>
      </div>
    </header>
  );
}
