import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatPath } from '../../../core/difference.ts';
import { isGroup, isSecret, type Path, type Value } from '../../../core/value.ts';
import { CappedList } from '../capped.tsx';
import { compareWords } from './compare-text.ts';
import { FoldedValue } from './contents.tsx';
import { isDeep } from './outline.ts';
import { Pieces } from './pieces.tsx';
import { type DiffRow, keyOfRow } from './rows.ts';
import type { Side, Sides } from './sides.ts';
import { TextDiff } from './text-diff.tsx';
import { SecretRemark, ValueView } from './value-view.tsx';

const COLUMNS = 'grid gap-x-2 px-4 @2xl:grid-cols-[minmax(0,7fr)_minmax(0,5fr)_minmax(0,5fr)] @5xl:grid-cols-3';

interface Props {
  rows: readonly DiffRow[];
  sides: Sides;
  limit?: number;
}

export function DiffTable({ rows, sides, limit = 25 }: Props): ReactNode {
  return (
    <div className="@container">
      <div
        aria-hidden
        className={clsx(
          COLUMNS,
          'border-b bg-sunken py-1.5 font-medium text-muted text-xs',
          rows.every(isBlockRow) ? '@max-5xl:hidden' : '@max-2xl:hidden',
        )}
      >
        <span>Field</span>
        <span className="px-2.5">{sides.before.label}</span>
        <span className="px-2.5">{sides.after.label}</span>
      </div>
      <CappedList items={rows} limit={limit}>
        {(row) => (
          <li key={keyOfRow(row)} className={clsx(COLUMNS, 'items-start gap-y-1.5 py-2.5')}>
            <RowCells row={row} sides={sides} />
          </li>
        )}
      </CappedList>
    </div>
  );
}

/** A row's field and its two sides, for a grid of three columns. */
export function RowCells({ row, sides }: { row: DiffRow; sides: Sides }): ReactNode {
  return (
    <>
      <div className="flex min-w-0 gap-2.5 py-1 [&>input]:mt-0.5">
        {row.checkbox}
        <div className="min-w-0">
          <FieldPath path={row.path} />
          {row.details && (
            <div className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">{row.details}</div>
          )}
        </div>
      </div>
      <Values row={row} sides={sides} />
      {row.footer && <div className="col-span-full min-w-0">{row.footer}</div>}
    </>
  );
}

export function FieldPath({ path }: { path: Path }): ReactNode {
  return (
    <code className="wrap-anywhere block text-xs/5">
      {path.length > 1 && (
        <span className="text-muted [word-spacing:-0.25em]">{formatPath([...path.slice(0, -1), ''])}</span>
      )}
      <span className="inline-block font-semibold">{path.at(-1) ?? 'whole resource'}</span>
    </code>
  );
}

/** A deep value is folded to one line, and so is no block. */
function isBlockRow({ before, after }: DiffRow): boolean {
  return [before, after].some((value) => isGroup(value) && !isDeep(value));
}

function Values({ row, sides }: { row: DiffRow; sides: Sides }): ReactNode {
  const { before, after } = row;
  if (row.isMove) {
    return (['before', 'after'] as const).map((name) => (
      <Cell key={name} side={sides[name]} isBlock={false} isAbsent={false}>
        <span className="font-sans">{String(row[name])}</span>
      </Cell>
    ));
  }
  const isText = typeof before === 'string' && typeof after === 'string';
  if (isText && (before.includes('\n') || after.includes('\n'))) {
    return (
      <div className="col-span-full min-w-0">
        <TextDiff before={before} after={after} sides={sides} />
      </div>
    );
  }
  const words = isText && before && after ? compareWords(before, after) : undefined;
  const isSecretChanged = isSecret(before) && isSecret(after);
  const isBlock = isBlockRow(row);
  return (
    <>
      <Cell side={sides.before} isBlock={isBlock} isAbsent={before === undefined}>
        {words ? <Pieces pieces={words.before} /> : <Whole value={before} />}
      </Cell>
      <Cell side={sides.after} isBlock={isBlock} isAbsent={after === undefined}>
        {isSecretChanged && <SecretRemark>secret changed</SecretRemark>}
        {!isSecretChanged && (words ? <Pieces pieces={words.after} /> : <Whole value={after} />)}
      </Cell>
    </>
  );
}

function Whole({ value }: { value: Value | undefined }): ReactNode {
  return isGroup(value) && isDeep(value) ? <FoldedValue value={value} /> : <ValueView value={value} />;
}

interface CellProps {
  side: Side;
  isAbsent: boolean;
  /** A block's fields need a row to themselves, except in the widest table. */
  isBlock: boolean;
  children: ReactNode;
}

function Cell({ side, isAbsent, isBlock, children }: CellProps): ReactNode {
  return (
    <div
      data-tone={side.tone}
      className={clsx(
        'group/cell flex min-w-0 gap-x-2 rounded-md border px-2.5 py-1 text-xs/5',
        // An unfolded value needs the whole row.
        'has-aria-expanded:col-span-full @max-lg:has-aria-expanded:flex-col',
        isBlock && '@max-5xl:col-span-full @max-lg:flex-col',
        isAbsent ? 'border-tone-fill/60 border-dashed' : 'border-transparent bg-tone-fill/12',
      )}
    >
      <span
        className={clsx(
          'shrink-0 font-medium text-tone',
          isBlock ? 'w-36 @5xl:sr-only' : 'w-16 @2xl:not-group-has-aria-expanded/cell:sr-only',
        )}
      >
        {side.label}
      </span>
      <div className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap font-mono">{children}</div>
    </div>
  );
}
