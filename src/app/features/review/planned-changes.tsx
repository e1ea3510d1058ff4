import clsx from 'clsx';
import { type ReactNode, useMemo, useState } from 'react';
import { groupBy } from '../../../core/collections.ts';
import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import { overlaps } from '../../../core/episode/changes.ts';
import type { Hazard } from '../../../core/review/hazard.ts';
import { withoutRecomputed } from '../../../core/review/recomputed.ts';
import { actionInWords, type Review, type ReviewedChange } from '../../../core/review/review.ts';
import { count } from '../../../core/text/words.ts';
import { isUnknown } from '../../../core/value/value.ts';
import { Address } from '../../components/address.tsx';
import { Badge } from '../../components/badge.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Chevron } from '../../components/chevron.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { LayoutSwitch } from '../../components/diff/layout.tsx';
import { contextFor, type DiffRow, rowOf, VERBS } from '../../components/diff/rows.ts';
import { changeSides } from '../../components/diff/sides.ts';
import { placeIn } from '../../components/diff/tree/rows.ts';
import { TreeView } from '../../components/diff/tree/tree-view.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { useFleetRow } from '../../lib/queries.ts';
import { SEVERITY } from '../../lib/status.ts';
import { ACTION_TONES } from './looks.ts';

const SIDES = changeSides('Before', 'After');

export function PlannedChanges({ review: { changes, hazards } }: { review: Review }): ReactNode {
  const hazardsAt = useMemo(() => groupBy(hazards, ({ address }) => address), [hazards]);
  const shown = useMemo(() => changes.map((one) => ({ ...one, differences: withoutRecomputed(one) })), [changes]);
  const hazardousFirst = shown.toSorted((a, b) => Number(hazardsAt.has(b.address)) - Number(hazardsAt.has(a.address)));
  return (
    <Panel title="Changes" summary="What the apply does" actions={changes.length > 0 && <LayoutSwitch />}>
      {changes.length === 0 && <PanelNote>It changes no resource of a type that Driftline reads.</PanelNote>}
      <CappedList items={hazardousFirst} limit={20}>
        {(change) => (
          <PlannedChange key={change.address} change={change} hazards={hazardsAt.get(change.address) ?? []} />
        )}
      </CappedList>
    </Panel>
  );
}

export function ActionBadge({ change }: { change: Parameters<typeof actionInWords>[0] }): ReactNode {
  return (
    <Badge tone={ACTION_TONES[change.action]}>
      <span className="first-letter:uppercase">{actionInWords(change)}</span>
    </Badge>
  );
}

interface Props {
  change: ReviewedChange;
  hazards: readonly Hazard[];
}

function PlannedChange({ change, hazards }: Props): ReactNode {
  const { address, action, service, reason, movedFrom, fault, differences, notCompared } = change;
  // What is made or destroyed whole has every field in its diff, which would bury the updates.
  const [isOpen, setOpen] = useState(action !== 'create' && action !== 'delete');
  const notes = [reason, movedFrom && `Moved from ${movedFrom}.`, fault && `It could not be judged. ${fault}`];
  const hidden =
    notCompared.length > 0 && `Not compared: ${notCompared.map(({ path }) => formatPath(path)).join(', ')}.`;
  const isSilent = action === 'update' && differences.length === 0 && !fault;
  const note = [...notes, hidden, isSilent && 'No field that Driftline compares changes.'].filter(Boolean).join(' ');
  return (
    <li>
      <div className={clsx('px-4 py-2', isOpen && differences.length > 0 && 'border-b')}>
        <div className="flex flex-wrap items-start gap-x-2.5 gap-y-1">
          <h3 className="flex min-w-0 flex-auto gap-2.5 py-0.5 font-medium">
            <ActionBadge change={change} />
            <Address address={address} />
          </h3>
          {service && <LinkIfWatched service={service} />}
          {differences.length > 0 && (
            <button
              type="button"
              aria-expanded={isOpen}
              className="flex min-h-6 items-center gap-1 rounded-sm text-muted text-xs hover:text-ink"
              onClick={() => setOpen(!isOpen)}
            >
              {count(differences.length, 'field')}
              <Chevron isOpen={isOpen} />
            </button>
          )}
        </div>
        {note && <p className="wrap-anywhere mt-0.5 text-muted">{note}</p>}
      </div>
      {isOpen && <Diff change={change} hazards={hazards} />}
    </li>
  );
}

function LinkIfWatched({ service }: { service: NonNullable<ReviewedChange['service']> }): ReactNode {
  const row = useFleetRow(service);
  return row && <ServiceLink service={row} className="flex min-h-6 items-center text-xs" />;
}

function Diff({ change, hazards }: Props): ReactNode {
  const { tree, differences } = change;
  const placed = useMemo(() => tree && placeIn(tree.root, differences), [tree, differences]);
  const describe = (difference: Difference, verb = VERBS[difference.kind]): DiffRow => {
    const hazard = hazards.find(({ path }) => path.length > 0 && overlaps(path, difference.path));
    return {
      ...rowOf(difference),
      context: contextFor(change, difference),
      details: (
        <>
          <span className="font-medium text-ink">{isUnknown(difference.live) ? 'Not known yet' : verb}</span>
          {hazard && <Badge tone={SEVERITY[hazard.severity].tone}>{SEVERITY[hazard.severity].label} hazard</Badge>}
        </>
      ),
    };
  };
  const rows = (placed?.outside ?? differences).map((difference) => ({ ...rowOf(difference), difference }));
  return (
    <div className="divide-y">
      {rows.length > 0 && <DiffTable sides={SIDES} rows={rows} describe={({ difference }) => describe(difference)} />}
      {tree && placed && placed.root.changes > 0 && (
        <TreeView root={placed.root} summary={tree.summary} sides={SIDES} isChoosing={false} describe={describe} />
      )}
    </div>
  );
}
