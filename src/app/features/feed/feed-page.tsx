import { useNavigate, useSearch } from '@tanstack/react-router';
import { CircleHelp, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FeedView } from '../../../api/feed.ts';
import { groupBy } from '../../../core/collections.ts';
import { Button } from '../../components/button.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { Panel } from '../../components/panel.tsx';
import { QueryStates } from '../../components/query-states.tsx';
import { ListSkeleton } from '../../components/skeleton.tsx';
import { formatDay, formatInterval, formatMoment } from '../../lib/format.ts';
import { useTimeZone } from '../../lib/preferences.ts';
import { serverNow } from '../../lib/server-clock.ts';
import { type Search, useFeed } from './api.ts';
import { EntryRow, keyOf } from './entry-row.tsx';
import { FilterBar, isNarrowed } from './filter-bar.tsx';
import { Gaps } from './gaps.tsx';

export function FeedPage(): ReactNode {
  const { author, cdn, label, kind, hours, from, to } = useSearch({ from: '/changes' });
  const search = { author, cdn, label, kind, hours, from, to };
  const navigate = useNavigate({ from: '/changes' });
  const change = (part: Search): void =>
    void navigate({ search: (before) => ({ ...before, ...part }), replace: true, resetScroll: false });

  const asked = JSON.stringify(search);
  const [more, setMore] = useState({ asked, pages: 1 });
  const pages = more.asked === asked ? more.pages : 1;
  const isBackwards = from !== undefined && from >= Math.min(to ?? Number.POSITIVE_INFINITY, serverNow());
  const query = useFeed(search, pages, !isBackwards);
  // The answer to another search must not pass for this one's.
  const data = JSON.stringify(query.data?.search) === asked ? query.data : undefined;
  return (
    <div className="space-y-4">
      <PageHeader title="Changes" summary="What changed on any service, who did it and when" />
      <FilterBar search={search} onChange={change} labels={query.data?.labels ?? []} />
      {isBackwards ? (
        <EmptyState icon={SearchX} title="That is not a period">
          <p role="alert">“From” must be in the past, and earlier than “To”.</p>
        </EmptyState>
      ) : (
        <QueryStates query={{ ...query, data }} subject="the changes" skeleton={<ListSkeleton />}>
          {(view, staleBecause) => (
            <>
              <Gaps gaps={view.gaps ?? []} />
              {view.entries.length > 0 ? (
                <Days view={view} />
              ) : (
                <Nothing view={view} isNarrowed={isNarrowed(search)} isStale={staleBecause !== undefined} />
              )}
              {view.next !== undefined && (
                <Older view={view} isBusy={view.pages < pages} onClick={() => setMore({ asked, pages: pages + 1 })} />
              )}
            </>
          )}
        </QueryStates>
      )}
    </div>
  );
}

function Days({ view }: { view: FeedView }): ReactNode {
  useTimeZone();
  const days = groupBy(view.entries, ({ changes: [newest] }) => formatDay(newest.at, serverNow()));
  return [...days].map(([day, entries]) => (
    <Panel key={day} title={day}>
      <ul className="divide-y">
        {entries.map(({ changes }) => (
          // An entry grows at its newest end, and must stay open when it does.
          <EntryRow key={keyOf(changes.at(-1) ?? changes[0])} changes={changes} />
        ))}
      </ul>
    </Panel>
  ));
}

function Nothing({ view, isNarrowed, isStale }: { view: FeedView; isNarrowed: boolean; isStale: boolean }): ReactNode {
  useTimeZone();
  const isSure = !isStale && view.next === undefined && !view.gaps?.length;
  const title = isNarrowed ? 'No recorded change matches' : 'No change is recorded';
  return (
    <EmptyState icon={isSure ? SearchX : CircleHelp} title={view.next === undefined ? title : 'Nothing found so far'}>
      <p>
        {formatInterval(view.searchedBackTo, view.to)}.{!isSure && ' That does not mean that nothing changed.'}
      </p>
    </EmptyState>
  );
}

function Older({ view, isBusy, onClick }: { view: FeedView; isBusy: boolean; onClick(): void }): ReactNode {
  useTimeZone();
  return (
    <div className="space-y-2 text-center">
      <Button className="w-full" disabled={isBusy} onClick={onClick}>
        Show older
      </Button>
      <p className="text-muted text-xs">Searched back to {formatMoment(view.searchedBackTo)}</p>
    </div>
  );
}
