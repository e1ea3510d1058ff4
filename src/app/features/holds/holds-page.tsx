import { Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HoldsView } from '../../../api/holds.ts';
import { count } from '../../../core/text/words.ts';
import { CappedList } from '../../components/capped.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { Panel } from '../../components/panel.tsx';
import { QueryStates } from '../../components/query-states.tsx';
import { ListSkeleton } from '../../components/skeleton.tsx';
import { useSession } from '../../lib/queries.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { useHolds } from './api.ts';
import { PathHoldButton } from './hold-dialogs.tsx';
import { HoldRow } from './hold-row.tsx';
import { IgnoredPaths, StandbyServices } from './lasting-panels.tsx';

export function HoldsPage(): ReactNode {
  const query = useHolds();
  const forbidden = useWhyForbidden();
  // An operator who is limited by label is told in the dialog, once it is known which service is meant.
  const isViewer = useSession().data?.identity.role === 'viewer';
  return (
    <div className="space-y-4">
      <PageHeader title="Holds" summary="Everything that keeps Driftline quiet on purpose">
        {query.data && <PathHoldButton isPrimary disabledBecause={isViewer ? forbidden : undefined} />}
      </PageHeader>
      <QueryStates query={query} subject="the holds" skeleton={<ListSkeleton />}>
        {(view) => <Holds view={view} />}
      </QueryStates>
    </div>
  );
}

function Holds({ view }: { view: HoldsView }): ReactNode {
  const inForce = view.holds.filter(({ endedAt }) => endedAt === undefined);
  const ended = view.holds.filter(({ endedAt }) => endedAt !== undefined);
  return (
    <>
      {inForce.length > 0 ? (
        <HoldList title="In force" summary={count(inForce.length, 'hold')} holds={inForce} now={view.now} />
      ) : (
        <EmptyState icon={Pause} title="Nothing is held">
          <p>
            A hold says “this is deliberate for now”, with an owner, a reason and an end. Place one beside a problem on
            its service’s page, or hold a path ahead of planned work.
          </p>
        </EmptyState>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <StandbyServices services={view.standby} />
        <IgnoredPaths services={view.ignored} />
      </div>
      {ended.length > 0 && <HoldList title="Ended" summary="In the last 30 days" holds={ended} now={view.now} />}
    </>
  );
}

interface ListProps extends Pick<HoldsView, 'holds' | 'now'> {
  title: string;
  summary: string;
}

function HoldList({ holds, now, ...heading }: ListProps): ReactNode {
  return (
    <Panel {...heading}>
      <CappedList items={holds} limit={20}>
        {(hold) => <HoldRow key={hold.id} hold={hold} now={now} />}
      </CappedList>
    </Panel>
  );
}
