import clsx from 'clsx';
import { CodeXml } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatPath } from '../../../core/difference.ts';
import type { Path } from '../../../core/value.ts';
import { CappedList } from '../capped.tsx';
import { agreementOf } from './declared.ts';
import { type DiffRow, keyOfRow } from './rows.ts';
import { DECLARED, type Sides } from './sides.ts';
import { isBlockRow, type RowProps, Values } from './values.tsx';

const TWO_SIDES = '@2xl:grid-cols-[minmax(0,7fr)_minmax(0,5fr)_minmax(0,5fr)] @5xl:grid-cols-3';
const THREE_SIDES = '@2xl:grid-cols-[minmax(0,3fr)_repeat(3,minmax(0,2fr))]';

interface Props {
  rows: readonly DiffRow[];
  sides: Sides;
  limit?: number;
}

export function DiffTable({ rows, sides, limit = 25 }: Props): ReactNode {
  const hasDeclared = rows.some(({ declared }) => declared);
  const columns = clsx('grid gap-x-2 px-4', hasDeclared ? THREE_SIDES : TWO_SIDES);
  return (
    <div className="@container">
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
      <CappedList items={rows} limit={limit}>
        {(row) => (
          <li key={keyOfRow(row)} className={clsx(columns, 'items-start gap-y-1.5 py-2.5')}>
            <RowCells row={row} sides={sides} hasDeclared={hasDeclared} />
          </li>
        )}
      </CappedList>
    </div>
  );
}

/** A row's field and its sides, for a grid with a column for each. */
export function RowCells({ row, sides, hasDeclared }: RowProps): ReactNode {
  return (
    <>
      <div className="flex min-w-0 gap-2.5 py-1 [&>input]:mt-0.5">
        {row.checkbox}
        <div className="min-w-0">
          <FieldPath path={row.path} />
          <CodeAgrees row={row} sides={sides} />
          {row.details && (
            <div className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">{row.details}</div>
          )}
        </div>
      </div>
      <Values row={row} sides={sides} hasDeclared={hasDeclared} />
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
    <code className="wrap-anywhere block text-xs/5">
      {path.length > 1 && (
        <span className="text-muted [word-spacing:-0.25em]">{formatPath([...path.slice(0, -1), ''])}</span>
      )}
      <span className="inline-block font-semibold">{path.at(-1) ?? 'whole resource'}</span>
    </code>
  );
}
