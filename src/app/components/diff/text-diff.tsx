import clsx from 'clsx';
import { UnfoldVertical } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { count } from '../../../core/words.ts';
import { usePreferences } from '../../lib/preferences.ts';
import { Capped } from '../capped.tsx';
import { compareLines, type Hunk, type Line } from './compare-text.ts';
import { Pieces } from './pieces.tsx';
import type { Side, Sides } from './sides.ts';

const SIGNS = { before: '−', after: '+' };

export function TextDiff({ before, after, sides }: { before: string; after: string; sides: Sides }): ReactNode {
  const hunks = useMemo(() => compareLines(before, after), [before, after]);
  const isSplit = usePreferences(({ diffLayout }) => diffLayout === 'split');
  return (
    <div data-split={isSplit || undefined} className="group/text overflow-clip rounded-md border font-mono text-xs/5">
      <div className="flex gap-x-4 border-b bg-sunken px-2.5 py-0.5 font-medium font-sans text-muted @2xl:group-data-split/text:*:flex-1">
        <span>
          {SIGNS.before} {sides.before.label}
        </span>
        <span>
          {SIGNS.after} {sides.after.label}
        </span>
      </div>
      <Capped items={hunks} limit={40}>
        {(shown) => shown.map((hunk) => <HunkView key={hunk.id} hunk={hunk} sides={sides} />)}
      </Capped>
    </div>
  );
}

function HunkView({ hunk: { kind, pairs }, sides }: { hunk: Hunk; sides: Sides }): ReactNode {
  const [isUnfolded, setUnfolded] = useState(false);
  if (kind === 'folded' && !isUnfolded) {
    return (
      <button
        type="button"
        className="flex w-full items-center gap-2 bg-sunken px-2.5 py-0.5 font-sans text-muted -outline-offset-2 hover:text-ink"
        onClick={() => setUnfolded(true)}
      >
        <UnfoldVertical className="size-3" />
        {count(pairs.length, 'unchanged line')}
      </button>
    );
  }
  const isChanged = kind === 'changed';
  // Each side is a subgrid: side by side, wrapped lines stay level; in one column, removals come before additions.
  return (
    <Capped items={pairs} limit={60}>
      {(shown) => (
        <div className="grid-cols-2 @2xl:group-data-split/text:grid">
          {(['before', 'after'] as const).map((name) => (
            <div
              key={name}
              style={{ gridRow: `span ${shown.length}` }}
              className={clsx(
                'grid-rows-subgrid @2xl:group-data-split/text:grid',
                !isChanged && name === 'before' && 'hidden',
              )}
            >
              {shown
                .flatMap((pair) => pair[name] ?? [])
                .map((line) => (
                  <LineView
                    key={line.number}
                    line={line}
                    change={isChanged ? { ...sides[name], sign: SIGNS[name] } : undefined}
                  />
                ))}
            </div>
          ))}
        </div>
      )}
    </Capped>
  );
}

function LineView({ line, change }: { line: Line; change?: Side & { sign: string } }): ReactNode {
  return (
    <div data-tone={change?.tone} className={clsx('flex', change ? 'bg-tone-fill/12' : 'text-muted')}>
      <span className="w-9 shrink-0 select-none text-right text-muted">{line.number}</span>
      <span className="w-6 shrink-0 select-none text-center text-tone">{change?.sign}</span>
      <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-2">
        <Pieces pieces={line.pieces} />
      </span>
    </div>
  );
}
