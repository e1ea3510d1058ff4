import clsx from 'clsx';
import { History } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { formatPath } from '../../../../core/diff/difference.ts';
import { Chevron } from '../../../components/chevron.tsx';
import { Visible } from '../../../components/diff/pieces.tsx';
import { triageProps } from '../../../components/diff/rows.ts';
import { LiveValue, longTextOf } from './live-value.tsx';
import { MarkNote, toneOf } from './mark-note.tsx';
import type { Row } from './rows.ts';
import { pathOf } from './tree.ts';

/** Deeper rows are set in no further, so that a phone keeps room for their values. */
const MOST_INDENTS = 10;

interface Props {
  row: Row;
  /** Those of the search. */
  words: readonly string[];
  hasHistoryOpen: boolean;
  onToggle(): void;
  onHistory(): void;
}

export function FieldRow({ row, words, hasHistoryOpen, onToggle, onHistory }: Props): ReactNode {
  const { node, depth, isOpen, isMatch } = row;
  const { parent, marks = [], children } = node;
  const tone = marks[0] && toneOf(marks[0]);
  const name = (
    <code
      className={clsx(
        'wrap-anywhere min-w-0',
        !parent && 'font-semibold',
        isMatch && words.length > 0 && 'rounded-xs bg-accent/15',
      )}
    >
      <Visible text={node.name} />
    </code>
  );
  return (
    <div
      {...triageProps(undefined)}
      data-tone={tone}
      style={{ '--depth': Math.min(depth, MOST_INDENTS) } as CSSProperties}
      className={clsx(
        'flex items-start gap-2 border-l-2 py-0.5 pr-2 pl-2 text-xs/6',
        tone ? 'border-l-tone-fill bg-tone-wash' : ['border-l-transparent', parent ? 'hover:bg-sunken' : 'bg-sunken'],
      )}
    >
      <div className="flex min-w-0 flex-1 flex-wrap gap-x-3 pl-[calc(var(--depth)*0.5rem)] md:pl-[calc(var(--depth)*1rem)]">
        <div className="flex min-w-0 max-w-full md:min-w-[calc(22rem-var(--depth)*1rem)]">
          {children.length > 0 || longTextOf(node) !== undefined ? (
            <button
              type="button"
              aria-expanded={isOpen}
              className="flex min-w-0 gap-1 rounded-sm text-left"
              onClick={onToggle}
            >
              <Chevron isOpen={isOpen} className="mt-1.25 shrink-0 text-muted" />
              {name}
            </button>
          ) : (
            <span className="flex min-w-0 pl-4.5">{name}</span>
          )}
        </div>
        <div className="flex min-w-0 flex-1 basis-32 flex-wrap items-baseline gap-x-3 empty:hidden max-md:pl-4.5">
          <LiveValue node={node} isOpen={isOpen} words={words} />
          {marks.map((mark) => (
            <MarkNote key={`${mark.standing} ${mark.difference.kind}`} mark={mark} node={node} />
          ))}
        </div>
      </div>
      {node.resource.status !== 'unmanaged' && (
        <button
          type="button"
          title="History"
          aria-label={`History of ${formatPath(pathOf(node)) || node.name}`}
          aria-expanded={hasHistoryOpen}
          className="flex size-6 shrink-0 items-center justify-center rounded text-muted hover:bg-line hover:text-ink aria-expanded:text-accent"
          onClick={onHistory}
        >
          <History className="size-3.5" />
        </button>
      )}
    </div>
  );
}
