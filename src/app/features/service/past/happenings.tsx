import { type ReactNode, useState } from 'react';
import { Badge } from '../../../components/badge.tsx';
import { CappedList } from '../../../components/capped.tsx';
import { Chevron } from '../../../components/chevron.tsx';
import { Changes } from '../../../components/diff/resource-changes.tsx';
import { changeSides } from '../../../components/diff/sides.ts';
import { StatusIcon } from '../../../components/status-icon.tsx';
import { Term } from '../../../components/term.tsx';
import { formatSecond } from '../../../lib/format.ts';
import { byWhom } from '../timeline/episode-words.ts';
import { WhatAndWhy } from '../timeline/mark-details.tsx';
import type { Mark } from '../timeline/marks.ts';
import { useWhyNoAuthor } from '../timeline/use-why-no-author.ts';
import { PastSection } from './past-frame.tsx';

/** The events that led to a moment, each with what it changed. */
export function Happenings({ marks, at }: { marks: readonly Mark[]; at: number }): ReactNode {
  const latest = marks.findLast(({ seenAt }) => seenAt <= at)?.seenAt;
  if (latest === undefined) return null;
  const isFresh = latest === at;
  return (
    <PastSection title={isFresh ? 'What had just happened' : 'The last event before this'}>
      <CappedList items={marks.filter(({ seenAt }) => seenAt === latest).reverse()} limit={5}>
        {(mark) => <Happening key={`${mark.id} ${isFresh}`} mark={mark} startsOpen={isFresh} />}
      </CappedList>
    </PastSection>
  );
}

function Happening({ mark, startsOpen }: { mark: Mark; startsOpen: boolean }): ReactNode {
  const { kind, look, summary, at, by, changes, isReconstructed } = mark;
  const [isOpen, setOpen] = useState(startsOpen);
  const whyNoAuthor = useWhyNoAuthor();
  return (
    <li>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 px-4 py-2">
        <StatusIcon look={look} className="size-3.5" />
        <span className="font-medium">{summary}</span>
        <span className="flex-auto text-muted tabular-nums">
          {formatSecond(at)} · {whyNoAuthor(mark) ?? byWhom(by)}{' '}
          {isReconstructed && (
            <Badge>
              <Term name="reconstructed" />
            </Badge>
          )}
        </span>
        {changes?.length ? (
          <button
            type="button"
            aria-expanded={isOpen}
            className="link flex items-center gap-1"
            onClick={() => setOpen(!isOpen)}
          >
            <Chevron isOpen={isOpen} />
            What it changed
          </button>
        ) : (
          kind !== 'repair' && (
            <span className="text-muted text-xs">
              {changes ? 'It changed no field that is compared' : 'What it changed was not read'}
            </span>
          )
        )}
      </div>
      <div className="-mt-1 pr-4 pb-2 pl-9.5 empty:hidden">
        <WhatAndWhy mark={mark} />
      </div>
      {isOpen && changes && changes.length > 0 && (
        <div className="border-t">
          <Changes changes={changes} sides={changeSides('Before', 'After')} />
        </div>
      )}
    </li>
  );
}
