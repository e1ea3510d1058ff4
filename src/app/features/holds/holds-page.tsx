import { Pause, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HoldsView } from '../../../api/holds.ts';
import { count } from '../../../core/words.ts';
import { ErrorCallout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Panel } from '../../components/panel.tsx';
import { PageSkeleton } from '../../components/skeleton.tsx';
import { useHolds } from './api.ts';
import { PathHoldButton } from './hold-dialogs.tsx';
import { HoldRow } from './hold-row.tsx';
import { IgnoredPaths, StandbyServices } from './lasting-panels.tsx';

export function HoldsPage(): ReactNode {
  const { data, error } = useHolds();
  if (!data && !error) return <PageSkeleton />;
  if (!data) {
    return (
      <EmptyState icon={Unplug} tone="danger" title="The holds could not be loaded">
        <p role="alert">{error?.message} This page keeps trying.</p>
      </EmptyState>
    );
  }
  const inForce = data.holds.filter(({ endedAt }) => endedAt === undefined);
  const ended = data.holds.filter(({ endedAt }) => endedAt !== undefined);
  return (
    <div className="space-y-4">
      <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 pb-1">
        <div>
          <h1 className="font-semibold text-2xl tracking-tight">Holds</h1>
          <p className="mt-0.5 text-muted">Everything that keeps Driftline quiet on purpose</p>
        </div>
        <PathHoldButton isPrimary />
      </header>
      {error && <ErrorCallout title="This list is out of date" error={error} />}
      {inForce.length > 0 ? (
        <HoldList title="In force" summary={count(inForce.length, 'hold')} holds={inForce} now={data.now} />
      ) : (
        <EmptyState icon={Pause} title="Nothing is held">
          <p>
            A hold says “this is deliberate for now”, with an owner, a reason and an end. Place one beside a difference
            or a finding, or hold a path ahead of planned work.
          </p>
        </EmptyState>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <StandbyServices services={data.standby} />
        <IgnoredPaths services={data.ignored} />
      </div>
      {ended.length > 0 && <HoldList title="Ended" summary="In the last 30 days" holds={ended} now={data.now} />}
    </div>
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
