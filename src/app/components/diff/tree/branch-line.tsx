import clsx from 'clsx';
import { Dot, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Difference, formatPath } from '../../../../core/diff/difference.ts';
import { count } from '../../../../core/text/words.ts';
import { Badge } from '../../badge.tsx';
import { Chevron } from '../../chevron.tsx';
import { Contents } from '../contents.tsx';
import { CodeAgrees } from '../diff-table.tsx';
import { Visible } from '../pieces.tsx';
import { type DiffRow, triageProps } from '../rows.ts';
import { driftSides } from '../sides.ts';
import { Line } from './line.tsx';
import { isRename, type Node } from './rows.ts';

interface Props {
  node: Node;
  depth: number;
  isOpen: boolean;
  onToggle(): void;
}

const HEADING = 'flex w-full gap-1.5 rounded-sm py-1.5 text-left -outline-offset-2';

function nameOf({ branch: { path } }: Node): string {
  return path.length === 1 ? 'Default rule' : (path.at(-1) ?? '');
}

function holdings({ branch, descendants }: Node): string {
  return [branch.detail, descendants > 0 && `${count(descendants, 'rule')} inside`].filter(Boolean).join(' · ');
}

/** A branch that both sides have. */
export function BranchLine({ node, depth, isOpen, onToggle }: Props): ReactNode {
  const { own, changes, children, branch } = node;
  const isMoved = own.some(({ kind, path }) => kind === 'moved' && path.length === branch.path.length);
  const words = (
    <span className="flex min-w-0 flex-wrap items-center gap-x-2">
      <span className={clsx('wrap-anywhere', changes > 0 ? 'font-semibold' : 'text-muted')}>
        <Visible text={nameOf(node)} />
      </span>
      {isMoved && <Badge>Moved</Badge>}
      {own.some((difference) => isRename(node, difference)) && <Badge>Renamed</Badge>}
      {changes > 0 && !isOpen && <Badge tone="warning">{count(changes, 'difference')}</Badge>}
      <span className="text-muted text-xs/5">{isOpen ? branch.detail : holdings(node)}</span>
    </span>
  );
  if (own.length === 0 && children.length === 0) {
    return (
      <Line depth={depth}>
        <p className={HEADING}>
          <Dot className="mt-0.75 size-3.5 text-muted" />
          {words}
        </p>
      </Line>
    );
  }
  return (
    <Line depth={depth} className="hover:bg-sunken">
      <button type="button" aria-expanded={isOpen} className={HEADING} onClick={onToggle}>
        <Chevron isOpen={isOpen} className="mt-0.75 text-muted" />
        {words}
      </button>
    </Line>
  );
}

/** A branch that only one side has, with everything below it. */
export function WholeLine({
  node,
  depth,
  isOpen,
  onToggle,
  whole,
  row,
}: Props & { whole: Difference; row: DiffRow }): ReactNode {
  const isRemoved = whole.kind === 'removed';
  const Sign = isRemoved ? Minus : Plus;
  return (
    <Line
      depth={depth}
      checkbox={row.checkbox}
      {...triageProps(row.isMarked)}
      className="border-surface border-b bg-tone-wash"
    >
      <div className="flex gap-1.5 py-1.5">
        <Sign className="mt-0.75 size-3.5 text-tone" strokeWidth={3} />
        <div className="min-w-0 flex-1">
          <div className="flex justify-between gap-x-4 gap-y-1 @max-3xl:flex-col @3xl:items-start">
            <div className="min-w-0">
              <p className="flex flex-wrap items-center gap-x-2">
                <span title={formatPath(whole.path)} className="wrap-anywhere font-semibold">
                  <Visible text={nameOf(node)} />
                </span>
                {row.action && <span className="-mx-1 -my-0.5 flex">{row.action}</span>}
                <span className="text-muted text-xs/5">{holdings(node)}</span>
              </p>
              <CodeAgrees row={row} sides={driftSides()} />
            </div>
            <div className="flex shrink-0 justify-between gap-x-4 gap-y-1 text-muted text-xs @max-3xl:flex-col @3xl:w-[calc((100cqw-3rem)/2)] @3xl:items-center">
              <div className="flex min-w-0 flex-wrap items-center gap-x-2 gap-y-1">{row.details}</div>
              <button
                type="button"
                aria-expanded={isOpen}
                className="link flex w-fit shrink-0 items-center gap-0.5"
                onClick={onToggle}
              >
                {isRemoved ? 'What it held' : 'What it holds'}
                <Chevron isOpen={isOpen} />
              </button>
            </div>
          </div>
          {row.footer && <div className="mt-1.5">{row.footer}</div>}
          {isOpen && (
            <div className="wrap-anywhere my-1.5 whitespace-pre-wrap rounded-md border bg-surface px-3 py-2 font-mono text-xs/5">
              <Contents value={isRemoved ? whole.state : whole.live} />
            </div>
          )}
        </div>
      </div>
    </Line>
  );
}
