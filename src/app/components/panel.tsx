import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  summary?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, summary, actions, children }: Props): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} className="min-w-0 overflow-clip rounded-xl border bg-surface shadow-card">
      <header className="flex min-h-12 flex-wrap items-center gap-x-3 gap-y-2 not-last:border-b px-4 py-2">
        <div className="flex min-w-0 flex-auto flex-wrap items-baseline gap-x-2.5">
          <h2 id={titleId} className="min-w-0 font-semibold">
            {title}
          </h2>
          {summary && <p className="text-muted">{summary}</p>}
        </div>
        {actions}
      </header>
      {children}
    </section>
  );
}

/** What a panel says when it has nothing to list. */
export function PanelNote({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-4 py-6 text-center text-muted">{children}</p>;
}
