import { Download, ScrollText, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AuditView } from '../../../api/audit.ts';
import { groupBy } from '../../../core/collections.ts';
import { Button, ButtonLink } from '../../components/button.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { Panel } from '../../components/panel.tsx';
import { QueryStates } from '../../components/query-states.tsx';
import { ListSkeleton } from '../../components/skeleton.tsx';
import { formatDay } from '../../lib/format.ts';
import { useTimeZone } from '../../lib/preferences.ts';
import { serverNow } from '../../lib/server-clock.ts';
import { exportLink, useActivity } from './api.ts';
import { type Filter, type FilterProps, isNarrowed, NO_FILTER } from './filter.ts';
import { FilterBar } from './filter-bar.tsx';
import { storiesOf } from './stories.ts';
import { StoryRow } from './story-row.tsx';

const STORIES_AT_A_TIME = 25;

export function ActivityPage({ filter, onFilter }: FilterProps): ReactNode {
  const [pages, setPages] = useState(1);
  const query = useActivity(filter, pages);
  const entries = query.data?.entries ?? [];
  return (
    <div className="space-y-4">
      <PageHeader title="Activity" summary="Who did what through Driftline, and why">
        {entries.length > 0 && <Export filter={filter} />}
      </PageHeader>
      <FilterBar filter={filter} onFilter={onFilter} entries={entries} />
      <QueryStates query={query} subject="the audit log" skeleton={<ListSkeleton />}>
        {(view) =>
          view.entries.length === 0 ? (
            <Nothing filter={filter} onFilter={onFilter} />
          ) : (
            <Days key={JSON.stringify(filter)} view={view} onOlder={() => setPages(pages + 1)} />
          )
        }
      </QueryStates>
    </div>
  );
}

function Days({ view, onOlder }: { view: AuditView; onOlder(): void }): ReactNode {
  useTimeZone();
  const [limit, setLimit] = useState(STORIES_AT_A_TIME);
  const stories = storiesOf(view.entries);
  const days = groupBy(stories.slice(0, limit), ({ lead, entries }) =>
    formatDay((entries.at(-1) ?? lead).at, serverNow()),
  );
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
        <p>
          Every repair, refusal, hold and acceptance will be listed here, with who did it and why. Changes made at the
          CDN itself are on each service’s timeline.
        </p>
        <ButtonLink to="/">Go to the fleet</ButtonLink>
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
          className="link px-0.5 py-1"
        >
          {format}
        </a>
      ))}
    </p>
  );
}
