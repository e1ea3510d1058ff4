import { Link } from '@tanstack/react-router';
import { Lock, Monitor, Moon, Sun } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { Badge } from '../../components/badge.tsx';
import { Segmented } from '../../components/segmented.tsx';
import { usePreferences } from '../../lib/preferences.ts';
import { useSession } from '../../lib/queries.ts';
import { ConnectionMode } from './connection.tsx';
import { Navigation } from './navigation.tsx';

const THEMES = [
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
  { value: 'system', label: 'System', icon: Monitor },
] as const;

export function TopBar(): ReactNode {
  const session = useSession().data;
  const isReadOnly = session?.connections.length && session.connections.every(({ readOnlyReason }) => readOnlyReason);
  return (
    <header className="border-b bg-surface">
      <div className="mx-auto flex h-12 max-w-340 items-center gap-2 sm:gap-3 px-3 sm:px-6">
        <Link
          to="/"
          className="flex shrink-0 items-center gap-2 rounded-md font-semibold text-base tracking-tight max-sm:hidden"
        >
          <img src="/favicon.svg" alt="" className="size-6" />
          Driftline
        </Link>
        <Navigation />
        <span className="flex-1" />
        {session?.isDemo && (
          <>
            <span className="text-muted text-xs max-lg:hidden">
              The CDN is simulated, so every repair is safe to try.
            </span>
            <Badge tone="accent">Demo</Badge>
          </>
        )}
        {Boolean(isReadOnly) && (
          <Badge>
            <Lock />
            <span className="max-sm:sr-only">Read-only</span>
          </Badge>
        )}
        <ConnectionMode />
        <ThemeSwitch />
      </div>
    </header>
  );
}

function ThemeSwitch(): ReactNode {
  const theme = usePreferences((preferences) => preferences.theme);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const index = THEMES.findIndex(({ value }) => value === theme);
  const { label, icon: Icon } = THEMES[index] ?? THEMES[0];
  const next = THEMES[index + 1] ?? THEMES[0];
  const choose = (chosen: typeof theme): void => void usePreferences.setState({ theme: chosen });
  return (
    <>
      <div className="max-sm:hidden">
        <Segmented label="Theme" value={theme} options={THEMES} onChange={choose} />
      </div>
      {/* A phone has room for one button, which steps through them. */}
      <button
        type="button"
        aria-label={`Theme: ${label}`}
        className="grid size-7 shrink-0 place-items-center rounded-lg bg-line/60 sm:hidden"
        onClick={() => choose(next.value)}
      >
        <Icon className="size-3.5" />
      </button>
    </>
  );
}
