import clsx from 'clsx';
import { ChevronDown, Compass, GitPullRequest, type LucideIcon, Zap } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { ErrorCallout } from '../../components/callout.tsx';
import { useDemo } from './api.ts';
import { CausePanel } from './cause-panel.tsx';
import { type PanelName, usePlace } from './place.ts';
import { RequestsPanel } from './requests-panel.tsx';
import { Tour } from './tour.tsx';
import { useFreshStart } from './use-fresh-start.ts';

const toggleId = (panel: PanelName): string => `demo-${panel}`;

/** Sits above the product and pushes it down, so that an open panel covers nothing. */
export function DemoBar(): ReactNode {
  const { data: demo, error } = useDemo();
  const { panel, incident } = usePlace();
  useFreshStart(demo?.run);

  // The focus would otherwise go with the panel that held it.
  const leaveFor = (next?: PanelName): void => {
    document.getElementById(toggleId(next ?? panel ?? 'tour'))?.focus();
    usePlace.setState({ panel: next });
  };
  const close = (): void => leaveFor(undefined);
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !panel) return;
    event.stopPropagation();
    close();
  };

  return (
    <>
      {/* Comes into view when the bar has scrolled away. */}
      <p
        aria-hidden
        className="pointer-events-none fixed top-0 left-1/2 z-31 -translate-x-1/2 whitespace-nowrap rounded-b bg-accent-solid px-2 font-medium text-[10px]/3 text-white"
      >
        Demo with simulated CDNs
      </p>
      <aside aria-label="Demo" className="relative z-32" onKeyDown={closeOnEscape}>
        <div className="bg-accent-solid text-white">
          <div className="mx-auto flex h-9 max-w-340 items-center gap-1 px-3 sm:gap-2 sm:px-6">
            <strong className="rounded bg-white px-1.5 font-semibold text-accent-solid text-xs/5">Demo</strong>
            <p className="text-xs max-md:sr-only">The CDNs are simulated, so every repair is safe to try.</p>
            <span className="flex-1" />
            <Toggle panel="tour" icon={Compass}>
              {incident || panel === 'tour' ? 'Tour' : 'Take the tour'}
            </Toggle>
            <Toggle panel="causes" icon={Zap}>
              Cause drift
            </Toggle>
            <Toggle panel="requests" icon={GitPullRequest}>
              <span className="max-sm:sr-only">Pull requests</span>
            </Toggle>
          </div>
        </div>
        {panel && (
          <div data-tone="accent" className="border-tone-fill/35 border-b bg-tone-wash">
            <div className="mx-auto max-w-340 px-3 py-3 sm:px-6 sm:pb-4">
              {!demo && <ErrorCallout error={error} />}
              {demo && panel === 'tour' && <Tour demo={demo} onClose={close} onEnd={() => leaveFor('causes')} />}
              {demo && panel === 'causes' && <CausePanel throttledUntil={demo.throttledUntil} onClose={close} />}
              {demo && panel === 'requests' && <RequestsPanel requests={demo.requests} onClose={close} />}
            </div>
          </div>
        )}
      </aside>
    </>
  );
}

interface ToggleProps {
  panel: PanelName;
  icon: LucideIcon;
  children: ReactNode;
}

function Toggle({ panel, icon: Icon, children }: ToggleProps): ReactNode {
  const isOpen = usePlace((place) => place.panel === panel);
  return (
    <button
      type="button"
      id={toggleId(panel)}
      aria-expanded={isOpen}
      onClick={() => usePlace.setState({ panel: isOpen ? undefined : panel })}
      className={clsx(
        'flex h-7 shrink-0 items-center gap-1.5 rounded-md px-2 font-medium outline-white outline-offset-0 [&>svg]:size-3.5',
        isOpen ? 'bg-on-fill/35' : 'hover:bg-on-fill/20',
      )}
    >
      <Icon />
      {children}
      <ChevronDown className={clsx('max-sm:hidden', isOpen && 'rotate-180')} />
    </button>
  );
}
