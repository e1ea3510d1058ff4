import clsx from 'clsx';
import { CodeXml } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatPath } from '../../../core/diff/difference.ts';
import { count } from '../../../core/text/words.ts';
import { keysAt, type Path } from '../../../core/value/value.ts';
import { Chevron } from '../chevron.tsx';
import { LongList } from '../long-list.tsx';
import { Contents } from './contents.tsx';
import { agreementOf } from './declared.ts';
import { useIsSplit } from './layout.tsx';
import { Visible } from './pieces.tsx';
import { type DiffRow, keyOfRow, textOfRow, triageProps } from './rows.ts';
import { DECLARED, type Sides } from './sides.ts';
import { isBlockRow, isTextRow, type RowProps, Values } from './values.tsx';

const TWO_SIDES = '@2xl:grid-cols-[minmax(0,7fr)_minmax(0,5fr)_minmax(0,5fr)] @5xl:grid-cols-3';
const THREE_SIDES = '@2xl:grid-cols-[minmax(0,3fr)_repeat(3,minmax(0,2fr))]';

interface Props<Row> {
  rows: readonly Row[];
  sides: Sides;
  limit?: number;
  /** The index of a row that must be in view. */
  reveal?: number;
  /** Completes a row when it is about to be shown, so that a long list costs no more than a short one. */
  describe?(row: Row): DiffRow;
}

export function DiffTable<Row extends DiffRow>({ rows, sides, limit = 25, reveal, describe }: Props<Row>): ReactNode {
  const isSplit = useIsSplit();
  const hasDeclared = rows.some(({ declared }) => declared);
  const columns = clsx('grid gap-x-2 px-4', isSplit && (hasDeclared ? THREE_SIDES : TWO_SIDES));
  return (
    <div className="@container">
      {isSplit && !rows.every(isTextRow) && (
        <div
          aria-hidden
          className={clsx(
            columns,
            'border-b bg-sunken py-1.5 font-medium text-muted text-xs',
            rows.every(isBlockRow) ? '@max-5xl:hidden' : '@max-2xl:hidden',
          )}
        >
          <span>Field</span>
          {hasDeclared && <span className="px-2.5">{DECLARED.label}</span>}
          <span className="px-2.5">{sides.before.label}</span>
          <span className="px-2.5">{sides.after.label}</span>
        </div>
      )}
      <LongList<Row>
        items={rows}
        label="All rows"
        limit={limit}
        reveal={reveal}
        rowHeight={96}
        className="divide-y"
        keyOf={keyOfRow}
        textOf={textOfRow}
      >
        {(given) => {
          const row = describe?.(given) ?? given;
          return (
            <div {...triageProps(row.isMarked)} className={clsx(columns, 'items-start gap-y-1.5 py-2.5')}>
              <RowCells row={row} sides={sides} hasDeclared={hasDeclared} />
            </div>
          );
        }}
      </LongList>
    </div>
  );
}

/** A row's field and its sides, for a grid with a column for each. */
export function RowCells({ row, sides, hasDeclared }: RowProps): ReactNode {
  const [hasContext, setHasContext] = useState(false);
  return (
    <>
      <div className={clsx('flex min-w-0 gap-2.5 py-1 [&>input]:mt-0.5', isTextRow(row) && 'col-span-full')}>
        {row.checkbox}
        <div className="min-w-0">
          <div className="flex items-start gap-1">
            <FieldPath path={row.path} />
            {row.action && <span className="-my-0.5 flex">{row.action}</span>}
          </div>
          <CodeAgrees row={row} sides={sides} />
          {row.details && (
            <div className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">{row.details}</div>
          )}
          {row.context && (
            <button
              type="button"
              aria-expanded={hasContext}
              className="-mb-1 -ml-0.5 flex items-center gap-1 rounded-sm py-1 text-muted text-xs hover:text-ink"
              onClick={() => setHasContext(!hasContext)}
            >
              <Chevron isOpen={hasContext} />
              {count(keysAt(row.context).length, 'unchanged field')}
            </button>
          )}
        </div>
      </div>
      <Values row={row} sides={sides} hasDeclared={hasDeclared} />
      {hasContext && row.context && (
        <div className="wrap-anywhere col-span-full min-w-0 whitespace-pre-wrap rounded-md border bg-sunken px-2.5 py-1.5 text-xs/5">
          <Contents value={row.context} />
        </div>
      )}
      {row.footer && <div className="col-span-full min-w-0">{row.footer}</div>}
    </>
  );
}

export function CodeAgrees({ row, sides }: RowProps): ReactNode {
  const agreement = agreementOf(row);
  if (!agreement) return null;
  return (
    <p className="mt-0.5 flex gap-1.5 text-xs/5">
      <CodeXml className="mt-0.75 size-3.5 text-accent" />
      The code agrees with {agreement === 'neither' ? 'neither' : sides[agreement].label.toLowerCase()}
    </p>
  );
}

export function FieldPath({ path }: { path: Path }): ReactNode {
  return (
    <code className="wrap-anywhere block min-w-0 text-xs/5">
      {path.length > 1 && (
        <span className="text-muted [word-spacing:-0.25em]">
          <Visible text={formatPath(path.slice(0, -1))} />
          {' › '}
        </span>
      )}
      <span className="inline-block font-semibold">
        <Visible text={path.at(-1) ?? 'whole resource'} />
      </span>
    </code>
  );
}
