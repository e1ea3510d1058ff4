import { Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourcesView } from '../../../api/sources.ts';
import { count } from '../../../core/words.ts';
import { Button } from '../../components/button.tsx';
import { RefreshButton } from '../../components/refresh-button.tsx';
import { Spinner } from '../../components/status-icon.tsx';

interface Props {
  view: SourcesView;
  isTesting: boolean;
  onTest(): void;
}

export function SourcesHeader({ view, isTesting, onTest }: Props): ReactNode {
  const { isLoaded, sources, connections } = view;
  const stateCount = sources.flatMap(({ states }) => states).length;
  return (
    <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 pb-1">
      <div>
        <h1 aria-live="polite" className="font-semibold text-2xl tracking-tight [word-spacing:0.08em]">
          {worstNews(view)}
        </h1>
        <p className="mt-0.5 text-muted">
          {isLoaded && sources.length > 0
            ? `${count(stateCount, 'state')} from ${count(sources.length, 'source')} · ${count(connections.length, 'connection')}`
            : 'Where states come from, and the CDN accounts they are compared with'}
        </p>
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <RefreshButton />
        <Button variant="primary" disabled={isTesting} onClick={onTest}>
          {isTesting ? <Spinner /> : <Stethoscope />}
          Test all
        </Button>
      </div>
    </header>
  );
}

function worstNews({ sources, connections }: SourcesView): string {
  const faultsIn = (items: readonly { fault?: string }[]): number => items.filter(({ fault }) => fault).length;
  const amounts = Object.entries({
    source: faultsIn(sources),
    // A source that cannot be listed speaks for its states.
    state: faultsIn(sources.flatMap(({ fault, states }) => (fault ? [] : states))),
    connection: faultsIn(connections),
  }).filter(([, amount]) => amount > 0);
  if (amounts.length === 0) return 'Sources';
  const subjects = new Intl.ListFormat('en-GB').format(amounts.map(([noun, amount]) => count(amount, noun)));
  const total = amounts.reduce((sum, [, amount]) => sum + amount, 0);
  return `${subjects} ${total === 1 ? 'needs' : 'need'} attention`;
}
