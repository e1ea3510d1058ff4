import { History, X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { Button } from '../../../components/button.tsx';
import { PRESENT, usePast } from './use-past.ts';

interface Props {
  title: string;
  summary: ReactNode;
  /** Names what is shown, once it has loaded. Each new subject is brought into view. */
  subject: string | undefined;
  actions?: ReactNode;
  children: ReactNode;
}

/** Looks like no other panel, so that nobody takes the past for the present. */
export function PastFrame({ title, summary, subject, actions, children }: Props): ReactNode {
  const titleId = useId();
  const frame = useRef<HTMLElement>(null);
  const top = useRef<HTMLDivElement>(null);
  const [opener] = useState(() => document.activeElement);
  const { show } = usePast();

  useEffect(() => {
    if (subject === undefined || !frame.current) return;
    top.current?.scrollIntoView({ block: 'nearest' });
    if (!frame.current.contains(document.activeElement)) frame.current.focus({ preventScroll: true });
  }, [subject]);

  const close = (): void => {
    show(PRESENT);
    if (opener instanceof HTMLElement) opener.focus();
  };

  return (
    <section
      ref={frame}
      tabIndex={-1}
      aria-labelledby={titleId}
      onKeyDown={({ key }) => key === 'Escape' && close()}
      className="relative min-w-0 overflow-clip rounded-xl border-2 border-accent-solid bg-surface shadow-card outline-none"
    >
      {/* Only this much is brought into view, so that the timeline above stays in sight. */}
      <div ref={top} className="absolute top-0 h-full max-h-[55dvh] w-px scroll-mt-16 scroll-mb-4" />
      <header
        data-tone="accent"
        className="z-20 flex flex-wrap items-center gap-x-4 gap-y-2 border-b bg-tone-wash px-4 py-2.5 md:sticky md:top-12"
      >
        <div className="flex min-w-0 flex-auto gap-2.5">
          <History className="mt-0.75 text-accent" />
          <div className="min-w-0">
            <h2 id={titleId} aria-live="polite" className="font-semibold text-accent text-base tabular-nums">
              {title}
            </h2>
            <p className="text-muted text-xs/5">{summary}</p>
          </div>
        </div>
        <div className="flex flex-wrap gap-2">
          {actions}
          <Button variant="primary" aria-keyshortcuts="Escape" onClick={close}>
            <X />
            Back to now
          </Button>
        </div>
      </header>
      <div className="divide-y">{children}</div>
    </section>
  );
}

export function PastSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <h3 className="border-b bg-sunken px-4 py-1.5 font-semibold text-muted text-xs/5">{title}</h3>
      {children}
    </section>
  );
}
