import clsx from 'clsx';
import { FoldVertical, ListTree, UnfoldVertical } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Difference } from '../../../../core/diff/difference.ts';
import { LongList } from '../../long-list.tsx';
import { RowCells } from '../diff-table.tsx';
import { useIsSplit } from '../layout.tsx';
import { type DiffRow, triageProps } from '../rows.ts';
import { DECLARED, driftSides, type Sides } from '../sides.ts';
import { BranchLine, WholeLine } from './branch-line.tsx';
import { Line } from './line.tsx';
import { differencesOn, isRename, type Node, rowsOf, type TreeRow, textOf } from './rows.ts';

/** The sides are measured from the container, so that they line up at every depth, and with the table above. */
const TWO_SIDES =
  'grid gap-x-2 @2xl:grid-cols-[minmax(0,1fr)_repeat(2,calc((100cqw-3rem)*5/17))] @5xl:grid-cols-[minmax(0,1fr)_repeat(2,calc((100cqw-3rem)/3))]';
const THREE_SIDES = 'grid gap-x-2 @2xl:grid-cols-[minmax(0,1fr)_repeat(3,calc((100cqw-3.5rem)*2/9))]';

interface Props {
  root: Node;
  summary: string;
  isChoosing: boolean;
  sides?: Sides;
  /** Finds the difference that must be in view. */
  isTarget?(difference: Difference): boolean;
  /** `verb` replaces the word for the difference's kind. */
  describe(difference: Difference, verb?: string): DiffRow;
}

export function TreeView({ root, summary, isChoosing, sides = driftSides(), isTarget, describe }: Props): ReactNode {
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map());
  const rows = useMemo(() => rowsOf(root, choices), [root, choices]);
  const hasSides = useIsSplit() && rows.some(({ kind }) => kind === 'difference');
  const hasDeclared = rows.some((row) => row.kind === 'difference' && row.difference.declared);
  return (
    <section
      aria-label="Rule tree"
      data-tone="warning"
      data-choosing={isChoosing || undefined}
      className="group/tree @container"
    >
      <div
        className={clsx(
          hasSides && (hasDeclared ? THREE_SIDES : TWO_SIDES),
          'items-center border-b bg-sunken px-4 py-2',
        )}
      >
        <p className="flex gap-2 font-semibold">
          <ListTree className="mt-0.5 text-tone" />
          {summary}
        </p>
        {hasSides &&
          [...(hasDeclared ? [DECLARED] : []), sides.before, sides.after].map(({ label }) => (
            <span key={label} aria-hidden className="@max-2xl:hidden px-2.5 font-medium text-muted text-xs">
              {label}
            </span>
          ))}
      </div>
      <LongList
        items={rows}
        label="All rules"
        limit={80}
        reveal={isTarget && rows.findIndex((row) => differencesOn(row).some(isTarget))}
        rowHeight={56}
        keyOf={({ key }) => key}
        textOf={textOf}
      >
        {(row) => (
          <Row
            row={row}
            sides={sides}
            describe={describe}
            hasDeclared={hasDeclared}
            onToggle={() => 'isOpen' in row && setChoices(new Map(choices).set(row.key, !row.isOpen))}
          />
        )}
      </LongList>
    </section>
  );
}

interface RowProps extends Pick<Props, 'describe'> {
  row: TreeRow;
  sides: Sides;
  hasDeclared: boolean;
  onToggle(): void;
}

function Row({ row, sides, describe, hasDeclared, onToggle }: RowProps): ReactNode {
  const { depth } = row;
  const isSplit = useIsSplit();
  if (row.kind === 'run') {
    const Icon = row.isOpen ? FoldVertical : UnfoldVertical;
    return (
      <Line depth={depth} className="hover:bg-sunken">
        <button
          type="button"
          aria-expanded={row.isOpen}
          className="flex w-full items-center gap-1.5 rounded-sm py-1.5 text-muted -outline-offset-2 hover:text-ink"
          onClick={onToggle}
        >
          <Icon className="size-3.5" />
          {row.length.toLocaleString()} unchanged rules
        </button>
      </Line>
    );
  }
  if (row.kind === 'difference') {
    const { checkbox, ...cells } = describe(row.difference, isRename(row.node, row.difference) ? 'Renamed' : undefined);
    return (
      <Line
        depth={depth}
        checkbox={checkbox}
        {...triageProps(cells.isMarked)}
        className="border-surface border-b bg-tone-wash"
      >
        <div
          className={clsx(
            isSplit && [hasDeclared ? THREE_SIDES : TWO_SIDES, '@2xl:*:data-tone:mt-1.5'],
            'grid items-start gap-y-1.5 pt-0.5 pb-2',
          )}
        >
          <RowCells row={cells} sides={sides} hasDeclared={hasDeclared} />
        </div>
      </Line>
    );
  }
  const { node, isOpen } = row;
  const branch = { node, depth, isOpen, onToggle };
  return node.whole ? (
    <WholeLine {...branch} whole={node.whole} row={describe(node.whole)} />
  ) : (
    <BranchLine {...branch} />
  );
}
