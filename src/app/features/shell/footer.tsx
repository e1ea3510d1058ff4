import type { ReactNode } from 'react';
import { Account } from './account.tsx';
import { ThemeSwitch } from './theme.tsx';

export function Footer({ hints }: { hints: ReactNode }): ReactNode {
  return (
    <footer className="mx-auto flex w-full max-w-340 items-center justify-between gap-4 px-3 pb-6 text-muted text-xs sm:px-6">
      {hints}
      <div className="flex min-w-0 items-center gap-3 md:hidden">
        <Account side="top" />
        <ThemeSwitch />
      </div>
    </footer>
  );
}
