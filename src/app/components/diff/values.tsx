import clsx from 'clsx';
import { CodeXml } from 'lucide-react';
import type { ReactNode } from 'react';
import { isGroup, isSecret, isSet, isWhollySecret, readableText, type Value } from '../../../core/value/value.ts';
import { compareWords } from './compare-text.ts';
import { FoldedValue } from './contents.tsx';
import { agreementOf } from './declared.ts';
import { useIsSplit } from './layout.tsx';
import { isDeep } from './outline.ts';
import { Pieces } from './pieces.tsx';
import type { DiffRow } from './rows.ts';
import { DECLARED, type Side, type Sides } from './sides.ts';
import { languageOf, tokensByLine } from './syntax.ts';
import { TextDiff } from './text-diff.tsx';
import { needsLines } from './texts.ts';
import { Remark, SecretRemark, ValueView } from './value-view.tsx';

export interface RowProps {
  row: DiffRow;
  sides: Sides;
  /** Some row has a declared value, so every row has a column for one. */
  hasDeclared?: boolean;
}

/** A deep value is folded to one line, and so is no block. */
export function isBlockRow({ before, after }: DiffRow): boolean {
  return [before, after].some((value) => isGroup(value) && !isDeep(value));
}

export function isTextRow(row: DiffRow): boolean {
  const texts = textsOf(row);
  return !row.isMove && texts !== undefined && needsLines(texts.before, texts.after);
}

/** Both sides as text, with placeholders for their secrets. A set that has secrets has one member on each line. */
function textsOf(row: DiffRow): Record<'before' | 'after', string> | undefined {
  const [before, after] = [row.before, row.after].map((value) =>
    isSet(value) && [row.before, row.after].some(isSecret) ? value.members.join('\n') : readableText(value),
  );
  return before === undefined || after === undefined ? undefined : { before, after };
}

export function Values({ row, sides, hasDeclared }: RowProps): ReactNode {
  const { before, after, declared } = row;
  const agreement = agreementOf(row);
  if (row.isMove) {
    return (
      <>
        {hasDeclared && <Undeclared isBlock={false} />}
        {(['before', 'after'] as const).map((name) => (
          <Cell key={name} side={sides[name]} isBlock={false} isAbsent={false}>
            <span className="font-sans">{String(row[name])}</span>
          </Cell>
        ))}
      </>
    );
  }
  const texts = textsOf(row);
  if (texts && isTextRow(row)) {
    return (
      <div className="col-span-full min-w-0 space-y-1.5">
        {agreement === 'neither' && (
          <TextDiff
            before={readableText(declared?.value) ?? ''}
            after={texts.before}
            sides={{ before: DECLARED, after: sides.before }}
          />
        )}
        <TextDiff before={texts.before} after={texts.after} sides={sides} />
      </div>
    );
  }
  const isSecretChanged = isSecret(before) && isWhollySecret(after);
  const isBlock = isBlockRow(row);
  return (
    <>
      {hasDeclared && !declared && <Undeclared isBlock={isBlock} />}
      {hasDeclared && declared && (
        <Cell side={DECLARED} isBlock={isBlock} isAbsent={declared.value === undefined}>
          <Whole value={declared.value} />
        </Cell>
      )}
      <Cell side={sides.before} isBlock={isBlock} isAbsent={before === undefined} isAsDeclared={agreement === 'before'}>
        <Compared row={row} name="before" />
      </Cell>
      <Cell side={sides.after} isBlock={isBlock} isAbsent={after === undefined} isAsDeclared={agreement === 'after'}>
        {isSecretChanged ? <SecretRemark>secret changed</SecretRemark> : <Compared row={row} name="after" />}
      </Cell>
    </>
  );
}

/** One side's value, with what tells it from the other's. */
function Compared({ row, name }: { row: DiffRow; name: 'before' | 'after' }): ReactNode {
  const { before, after } = row;
  const value = row[name];
  const texts = textsOf(row);
  if (texts?.before && texts.after) {
    const [tokens] = tokensByLine(texts[name], languageOf(texts.before, texts.after));
    return <Pieces pieces={compareWords(texts.before, texts.after)[name]} tokens={tokens} />;
  }
  const differsOnlyInType = typeof before !== typeof after && String(before) === String(after);
  return (
    <>
      <Whole value={value} />
      {differsOnlyInType && value !== undefined && <Remark>{` (${typeof value})`}</Remark>}
    </>
  );
}

/** Keeps the columns in line, and so is left out where the sides are stacked. */
function Undeclared({ isBlock }: { isBlock: boolean }): ReactNode {
  if (!useIsSplit()) return null;
  return (
    <p className={clsx('px-2.5 py-1.25 text-xs/5', isBlock ? '@max-5xl:hidden' : '@max-2xl:hidden')}>
      <span className="sr-only">{DECLARED.label}</span> <Remark>not known</Remark>
    </p>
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
  /** Marks it with the icon of the line that says so. */
  isAsDeclared?: boolean;
  children: ReactNode;
}

function Cell({ side, isAbsent, isBlock, isAsDeclared, children }: CellProps): ReactNode {
  const isSplit = useIsSplit();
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
          isBlock ? 'w-36' : 'w-16',
          isSplit ? (isBlock ? '@5xl:sr-only' : '@2xl:not-group-has-aria-expanded/cell:sr-only') : '@2xl:w-36',
        )}
      >
        {side.label}
      </span>
      <div className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap font-mono">{children}</div>
      {isAsDeclared && <CodeXml className="mt-0.75 size-3.5 text-accent" />}
    </div>
  );
}
