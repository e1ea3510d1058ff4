import type { ReactNode } from 'react';
import { termInSentence } from '../../../../core/text/terms.ts';
import { Hint } from '../../../components/hint.tsx';
import { formatSecond } from '../../../lib/format.ts';
import type { Tone } from '../../../lib/status.ts';
import { byWhom } from './episode-words.ts';
import { WhatAndWhy } from './mark-details.tsx';
import type { Mark } from './marks.ts';
import { useWhyNoAuthor } from './use-why-no-author.ts';

export const MARK_RADIUS = 9;

const MOST_LISTED = 5;

/** One mark, or the count of several that fall together. A click leads to the newest. */
export function MarkShape({ x, marks }: { x: number; marks: readonly Mark[] }): ReactNode {
  const newest = marks.at(-1);
  if (!newest) return null;
  const withTone = (wanted: Tone): Mark | undefined => marks.find(({ look }) => look.tone === wanted);
  const { tone } = (withTone('danger') ?? withTone('warning') ?? newest).look;
  return (
    <Hint content={<MarkDetails marks={marks} />}>
      <g
        data-tone={tone}
        data-from={newest.seenAt}
        data-to={newest.seenAt}
        transform={`translate(${x} 0)`}
        className="cursor-pointer text-tone hover:brightness-95"
      >
        <circle
          r={MARK_RADIUS - 0.5}
          strokeDasharray={marks.every(({ isReconstructed }) => isReconstructed) ? '2 2' : undefined}
          className="fill-tone-wash stroke-tone-fill"
        />
        {marks.length === 1 ? (
          <newest.look.icon x={-5.5} y={-5.5} size={11} strokeWidth={2.75} className="size-2.75" />
        ) : (
          <text dy="0.35em" textAnchor="middle" className="fill-tone font-semibold text-[10px]">
            {marks.length > 99 ? '99+' : marks.length}
          </text>
        )}
      </g>
    </Hint>
  );
}

function MarkDetails({ marks }: { marks: readonly Mark[] }): ReactNode {
  const whyNoAuthor = useWhyNoAuthor();
  return (
    <div className="space-y-1.5">
      {marks.length > MOST_LISTED && (
        <p className="text-muted">{marks.length - MOST_LISTED} earlier. Zoom in to see them.</p>
      )}
      {marks.slice(-MOST_LISTED).map(({ id, summary, at, kind, by, isReconstructed, ...mark }) => (
        <div key={id}>
          <p className="font-medium">{summary}</p>
          <WhatAndWhy mark={{ ...mark, by }} />
          <p className="text-muted tabular-nums">
            {formatSecond(at)} · {whyNoAuthor({ kind, by }) ?? byWhom(by)}
            {isReconstructed && ` · ${termInSentence('reconstructed')}`}
          </p>
        </div>
      ))}
    </div>
  );
}
