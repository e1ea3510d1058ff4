import { Download, ScrollText, SearchX, Unplug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AuditView } from '../../../api/audit.ts';
import { groupBy } from '../../../core/collections.ts';
import { Button } from '../../components/button.tsx';
import { ErrorCallout } from '../../components/callout.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Panel } from '../../components/panel.tsx';
import { PageSkeleton } from '../../components/skeleton.tsx';
import { formatDate } from '../../lib/format.ts';
import { useTimeZone } from '../../lib/preferences.ts';
import { exportLink, useActivity } from './api.ts';
import { type Filter, type FilterProps, isNarrowed, NO_FILTER } from './filter.ts';
import { FilterBar } from './filter-bar.tsx';
import { storiesOf } from './stories.ts';
import { StoryRow } from './story-row.tsx';

const STORIES_AT_A_TIME = 25;

export function ActivityPage({ filter, onFilter }: FilterProps): ReactNode {
  const [pages, setPages] = useState(1);
  const { data, error } = useActivity(filter, pages);
  if (!data && !error) return <PageSkeleton />;
  const isEmpty = data?.entries.length === 0;
  return (
    <div className="space-y-4">
      <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 pb-1">
        <div>
          <h1 className="font-semibold text-2xl tracking-tight">Activity</h1>
          <p className="mt-0.5 text-muted">Who did what through Driftline, and why</p>
        </div>
        {data && !isEmpty && <Export filter={filter} />}
      </header>
      <FilterBar filter={filter} onFilter={onFilter} entries={data?.entries ?? []} />
      {data ? (
        <ErrorCallout title="This list is out of date" error={error} />
      ) : (
        <EmptyState icon={Unplug} tone="danger" title="The audit log could not be loaded">
          <p role="alert">{error?.message} This page keeps trying.</p>
        </EmptyState>
      )}
      {isEmpty && <Nothing filter={filter} onFilter={onFilter} />}
      {data && <Days key={JSON.stringify(filter)} view={data} onOlder={() => setPages(pages + 1)} />}
    </div>
  );
}

function Days({ view, onOlder }: { view: AuditView; onOlder(): void }): ReactNode {
  useTimeZone();
  const [limit, setLimit] = useState(STORIES_AT_A_TIME);
  const stories = storiesOf(view.entries);
  const days = groupBy(stories.slice(0, limit), ({ lead, entries }) => formatDate((entries.at(-1) ?? lead).at));
  const hasOlderPage = view.next !== undefined;
  const showOlder = (): void => {
    setLimit(limit + STORIES_AT_A_TIME);
    if (hasOlderPage && stories.length <= limit + STORIES_AT_A_TIME) onOlder();
  };
  return (
    <>
      {[...days].map(([day, ofDay]) => (
        <Panel key={day} title={day}>
          <ul className="divide-y">
            {ofDay.map((story) => (
              <StoryRow key={story.key} story={story} />
            ))}
          </ul>
        </Panel>
      ))}
      {(stories.length > limit || hasOlderPage) && (
        <Button className="w-full" onClick={showOlder}>
          Show older
        </Button>
      )}
    </>
  );
}

function Nothing({ filter, onFilter }: FilterProps): ReactNode {
  if (!isNarrowed(filter)) {
    return (
      <EmptyState icon={ScrollText} title="Nobody has acted through Driftline yet">
        <p>Every repair, refusal, hold and acceptance will be listed here, with who did it and why.</p>
      </EmptyState>
    );
  }
  const { from = -Infinity, to = Infinity } = filter;
  return (
    <EmptyState icon={SearchX} title="No entry matches">
      <p>
        {to < from ? '“To” is earlier than “From”.' : 'Changes made at the CDN itself are on each service’s timeline.'}
      </p>
      <Button onClick={() => onFilter(NO_FILTER)}>Clear filters</Button>
    </EmptyState>
  );
}

function Export({ filter }: { filter: Filter }): ReactNode {
  return (
    <p className="flex items-center gap-2 text-muted">
      <Download className="size-3.5" />
      {isNarrowed(filter) ? 'Export what matches' : 'Export everything'}
      {['CSV', 'JSON'].map((format) => (
        <a
          key={format}
          download
          aria-label={`Export as ${format}`}
          href={exportLink(filter, format.toLowerCase())}
          className="link"
        >
          {format}
        </a>
      ))}
    </p>
  );
}
