import type { ReactNode } from 'react';

interface Props {
  title: string;
  summary: string;
  /** The page's actions. */
  children?: ReactNode;
}

export function PageHeader({ title, summary, children }: Props): ReactNode {
  return (
    <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 pb-1">
      <div>
        <h1 aria-live="polite" className="font-semibold text-2xl tracking-tight [word-spacing:0.08em]">
          {title}
        </h1>
        <p className="mt-0.5 text-muted">{summary}</p>
      </div>
      {children && <div className="flex flex-wrap items-center gap-2">{children}</div>}
    </header>
  );
}
