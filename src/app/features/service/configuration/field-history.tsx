import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { FieldChange } from '../../../../api/served.ts';
import { formatPath } from '../../../../core/diff/difference.ts';
import type { ServiceRef } from '../../../../core/diff/report.ts';
import { ErrorCallout } from '../../../components/callout.tsx';
import { CappedList } from '../../../components/capped.tsx';
import { DiffTable } from '../../../components/diff/diff-table.tsx';
import { rowOf } from '../../../components/diff/rows.ts';
import { changeSides } from '../../../components/diff/sides.ts';
import { PanelNote } from '../../../components/panel.tsx';
import { formatMoment, formatSecond } from '../../../lib/format.ts';
import { MomentLink } from '../past/moment-link.tsx';
import { byWhom } from '../timeline/episode-words.ts';
import { AuthorsNote } from '../timeline/mark-details.tsx';
import { useFieldHistory } from './api.ts';
import type { TreeNode } from './tree.ts';

const SIDES = { live: changeSides('From', 'To'), state: changeSides('State had', 'State took') };

interface Props {
  service: ServiceRef;
  /** Its resource's key, and then its path. */
  field: readonly string[];
  /** Absent when the field is not there now. */
  node: TreeNode | undefined;
  /** The page was opened at it. */
  isLinked: boolean;
  onClose(): void;
}

export function FieldHistory({ service, field: [resource = '', ...path], node, isLinked, onClose }: Props): ReactNode {
  // The records name a renamed rule as state does.
  const { data, error } = useFieldHistory(service, { resource, path: node?.marks?.[0]?.difference.path ?? path });
  const title = `History of ${formatPath(path) || (node?.name ?? 'the resource')}`;
  const frame = useRef<HTMLElement>(null);
  const isToBeShown = useRef(isLinked);
  useEffect(() => {
    if (isToBeShown.current) frame.current?.scrollIntoView({ block: 'center' });
  }, []);
  const close = (): void => {
    frame.current?.previousElementSibling?.querySelector<HTMLElement>('[title=History]')?.focus();
    onClose();
  };

  return (
    <section ref={frame} aria-label={title} className="m-2 overflow-clip rounded-lg border bg-surface shadow-card">
      <header className="flex items-start justify-between gap-3 border-b px-4 py-2">
        <h3 className="wrap-anywhere min-w-0 font-semibold">{title}</h3>
        <button
          type="button"
          aria-label="Close the history"
          className="-my-0.5 rounded p-1 text-muted hover:text-ink"
          onClick={close}
        >
          <X />
        </button>
      </header>
      <div className="p-3 empty:hidden">
        <ErrorCallout title="The history could not be loaded" error={error} />
      </div>
      {!data && !error && <PanelNote>Loading…</PanelNote>}
      {data?.changes.length === 0 && <PanelNote>Driftline knows of no change to it.</PanelNote>}
      {data && (
        <>
          <CappedList items={data.changes} limit={10}>
            {(change) => <Entry key={`${change.at} ${change.side} ${change.summary}`} change={change} />}
          </CappedList>
          <p className="border-t px-4 py-2 text-muted text-xs/5">
            {data.scannedSince !== undefined &&
              `Before ${formatMoment(data.scannedSince)}, only what the CDN recorded is known. `}
            {data.notes.join(' ')}
          </p>
        </>
      )}
    </section>
  );
}

function Entry({ change }: { change: FieldChange }): ReactNode {
  const { at, isFirstSeen, side, summary, by, note, differences } = change;
  return (
    <li>
      <div className="px-4 py-2">
        <p className="flex flex-wrap gap-x-2">
          <span className="font-medium">{summary}</span>
          <span className="text-muted tabular-nums">
            {(side === 'live' || by) && `${byWhom(by)} · `}
            <MomentLink at={at}>{`${isFirstSeen ? 'first seen ' : ''}${formatSecond(at)}`}</MomentLink>
          </span>
        </p>
        <AuthorsNote note={note} />
        {differences.length === 0 && <p className="text-muted text-xs">The CDN’s record has no values.</p>}
      </div>
      {differences.length > 0 && <DiffTable sides={SIDES[side]} rows={differences.map(rowOf)} limit={5} />}
    </li>
  );
}
