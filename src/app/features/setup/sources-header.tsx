import { Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourcesView } from '../../../api/sources.ts';
import { count } from '../../../core/text/words.ts';
import { Button } from '../../components/button.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { RefreshButton } from '../../components/refresh-button.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { hasCodeFault } from './code-panel.tsx';

interface Props {
  view: SourcesView | undefined;
  isTesting: boolean;
  onTest(): void;
}

const PURPOSE = 'Where states come from, and the CDN accounts they are compared with';

export function SourcesHeader({ view, isTesting, onTest }: Props): ReactNode {
  const forbidden = useWhyForbidden();
  if (!view) return <PageHeader title="Sources" summary={PURPOSE} />;
  const { isLoaded, sources, connections } = view;
  const stateCount = sources.flatMap(({ states }) => states).length;
  const tally = `${count(stateCount, 'state')} from ${count(sources.length, 'source')} · ${count(connections.length, 'connection')}`;
  return (
    <PageHeader title={worstNews(view)} summary={isLoaded && sources.length > 0 ? tally : PURPOSE}>
      <RefreshButton />
      <Button variant="primary" disabled={isTesting} disabledBecause={forbidden} onClick={onTest}>
        {isTesting ? <Spinner /> : <Stethoscope />}
        Test all
      </Button>
    </PageHeader>
  );
}

function worstNews({ sources, connections, code = [] }: SourcesView): string {
  const faultsIn = (items: readonly { fault?: string }[]): number => items.filter(({ fault }) => fault).length;
  const amounts = Object.entries({
    source: faultsIn(sources),
    // A source that cannot be listed speaks for its states.
    state: faultsIn(sources.flatMap(({ fault, states }) => (fault ? [] : states))),
    connection: faultsIn(connections),
    'code source': code.filter(hasCodeFault).length,
  }).filter(([, amount]) => amount > 0);
  if (amounts.length === 0) return 'Sources';
  const subjects = new Intl.ListFormat('en-GB').format(amounts.map(([noun, amount]) => count(amount, noun)));
  const total = amounts.reduce((sum, [, amount]) => sum + amount, 0);
  return `${subjects} ${total === 1 ? 'needs' : 'need'} attention`;
}
