import { FileSearch, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourcesView, SourceView } from '../../../api/sources.ts';
import { ErrorCallout } from '../../components/callout.tsx';
import { Capped } from '../../components/capped.tsx';
import { CodeBlock } from '../../components/code-block.tsx';
import { DropZone } from '../../components/drop-zone.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { QueryStates } from '../../components/query-states.tsx';
import { ListSkeleton } from '../../components/skeleton.tsx';
import { useSources } from '../../lib/queries.ts';
import { type Test, useTest } from './api.ts';
import { CodePanel } from './code-panel.tsx';
import { ConfigurationPanel } from './configuration-panel.tsx';
import { ConnectionsPanel } from './connections-panel.tsx';
import { FormerStatesPanel } from './former-states-panel.tsx';
import { NotificationsPanel } from './notifications-panel.tsx';
import { SourcePanel } from './source-panel.tsx';
import { SourcesHeader } from './sources-header.tsx';
import { checksFor, TestSummary } from './test-results.tsx';

export function SourcesPage(): ReactNode {
  const query = useSources();
  const test = useTest();
  return (
    <div className="space-y-4">
      <SourcesHeader view={query.data} isTesting={test.isPending} onTest={() => test.mutate()} />
      <ErrorCallout title="The test could not be run" error={test.error} />
      <QueryStates query={query} subject="the sources" skeleton={<ListSkeleton />}>
        {(view, staleBecause) => (
          <Sources view={view} test={staleBecause ? undefined : test.data} isCurrent={!staleBecause} />
        )}
      </QueryStates>
    </div>
  );
}

interface Props {
  view: SourcesView;
  test: Test | undefined;
  isCurrent: boolean;
}

function Sources({ view, test, isCurrent }: Props): ReactNode {
  return (
    <>
      {test && <TestSummary test={test} view={view} />}
      {/* On a phone, connections follow the states: they are the other half of why something is unknown. */}
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem] lg:grid-rows-[auto_1fr]">
        <div className="min-w-0 space-y-4">
          <SourceList view={view} test={test} isCurrent={isCurrent} />
          {view.isLoaded &&
            view.code?.map((code) => (
              <CodePanel
                key={code.name}
                code={code}
                checks={checksFor(test, 'code', code.name)}
                isCurrent={isCurrent}
              />
            ))}
          <FormerStatesPanel states={view.formerStates} />
        </div>
        <div className="min-w-0 space-y-4 lg:row-span-2">
          <ConnectionsPanel connections={view.connections} test={test} />
          <DropZone />
          <ConfigurationPanel path={view.configuration} />
        </div>
        <NotificationsPanel />
      </div>
    </>
  );
}

function SourceList({ view, test, isCurrent }: Props): ReactNode {
  if (!view.isLoaded) {
    return (
      <EmptyState icon={LoaderCircle} tone="accent" title="Reading the sources">
        <p>Driftline is listing each source and reading its states. It takes no lock and writes nothing.</p>
      </EmptyState>
    );
  }
  if (view.sources.length === 0) {
    return (
      <EmptyState icon={FileSearch} title="No sources yet">
        <p>
          A source is where states live: a folder, a bucket, HCP Terraform or Pulumi Cloud. Run this in your project and
          restart Driftline, or drop a state on this page.
        </p>
        <CodeBlock code="driftline init" />
      </EmptyState>
    );
  }
  return (
    <Capped items={view.sources.toSorted((a, b) => Number(hasFault(b)) - Number(hasFault(a)))} limit={20}>
      {(shown) =>
        shown.map((source) => (
          <SourcePanel
            key={source.name}
            source={source}
            checks={checksFor(test, 'source', source.name)}
            isCurrent={isCurrent}
          />
        ))
      }
    </Capped>
  );
}

function hasFault({ fault, states }: SourceView): boolean {
  return Boolean(fault) || states.some((state) => state.fault);
}
