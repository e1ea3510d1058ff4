import clsx from 'clsx';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { count } from '../../../core/text/words.ts';
import { MoreButton } from '../capped.tsx';
import { Windowed } from '../windowed.tsx';
import { useIsSplit } from './layout.tsx';
import type { Sides } from './sides.ts';
import { Fold, LineView } from './text-line.tsx';
import { textRowsOf } from './text-rows.ts';
import { compareTexts } from './texts.ts';

const SIGNS = { before: '−', after: '+' };
const BOTH = ['before', 'after'] as const;
const NARROWEST_SPLIT = 640;
const MOST_CHARACTERS_UNASKED = 1_000_000;

interface Props {
  before: string;
  after: string;
  sides: Sides;
}

export function TextDiff(props: Props): ReactNode {
  const [isAsked, setAsked] = useState(false);
  const size = props.before.length + props.after.length;
  return (
    <div className="overflow-clip rounded-md border bg-surface font-mono text-xs/5">
      {isAsked || size <= MOST_CHARACTERS_UNASKED ? (
        <Lines {...props} />
      ) : (
        <MoreButton onClick={() => setAsked(true)}>
          Load this large diff ({size.toLocaleString()} characters)
        </MoreButton>
      )}
    </div>
  );
}

function Lines({ before, after, sides }: Props): ReactNode {
  const { hunks, isIndented, tokens, tallies } = useMemo(() => compareTexts(before, after), [before, after]);
  const [unfolded, setUnfolded] = useState<ReadonlySet<number>>(new Set());
  const frame = useRef<HTMLDivElement>(null);
  const [hasRoom, setHasRoom] = useState(true);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setHasRoom((entry?.contentRect.width ?? 0) >= NARROWEST_SPLIT));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const isSplit = useIsSplit() && hasRoom;
  const rows = useMemo(() => textRowsOf(hunks, unfolded, isSplit), [hunks, unfolded, isSplit]);
  const [lastUnfolded = -1] = [...unfolded].slice(-1);

  const unfold = (hunk: number): void => {
    // The button is about to go, and the keyboard must not lose its place.
    frame.current?.focus({ preventScroll: true });
    setUnfolded(new Set(unfolded).add(hunk));
  };
  return (
    <div ref={frame} tabIndex={-1} className="outline-none">
      <div
        className={clsx(
          'border-b bg-sunken py-0.5 font-sans text-muted',
          isSplit ? 'grid grid-cols-2' : 'flex flex-wrap',
        )}
      >
        {BOTH.map((name) => (
          <span key={name} className="px-2.5">
            <span className="font-medium text-ink">
              {SIGNS[name]} {sides[name].label}
            </span>{' '}
            · {count(tallies[name], 'changed line')}
            {isIndented && name === 'after' && ' · indented for reading'}
          </span>
        ))}
      </div>
      <Windowed
        items={rows}
        label="Lines"
        rowHeight={20}
        keyOf={({ key }) => key}
        reveal={rows.findIndex(({ key }) => key === `${lastUnfolded}.0`)}
      >
        {(row) => {
          if (row.kind === 'fold') return <Fold length={row.length} onClick={() => unfold(row.hunk)} />;
          return (
            <div className={clsx(isSplit && 'grid grid-cols-2 divide-x')}>
              {(isSplit ? BOTH : [row.after ? BOTH[1] : BOTH[0]]).map((name) => (
                <LineView
                  key={name}
                  line={row[name]}
                  tokens={tokens[name]}
                  change={row.kind === 'changed' ? { ...sides[name], sign: SIGNS[name] } : undefined}
                />
              ))}
            </div>
          );
        }}
      </Windowed>
    </div>
  );
}
