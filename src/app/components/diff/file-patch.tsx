import { type ReactNode, useMemo } from 'react';
import { count } from '../../../core/text/words.ts';
import { Windowed } from '../windowed.tsx';
import { hunksOf } from './patch-lines.ts';
import { changeSides } from './sides.ts';
import { LineView } from './text-line.tsx';

const SIDES = changeSides('Removed', 'Added');
const CHANGES = { before: { ...SIDES.before, sign: '−' }, after: { ...SIDES.after, sign: '+' } };

/** One file's part of a patch. `diff` is a unified diff. */
export function FilePatch({ path, diff }: { path: string; diff: string }): ReactNode {
  const rows = useMemo(
    () =>
      hunksOf(diff).flatMap((lines, hunk) =>
        lines.map((one, index) => ({ ...one, key: `${hunk}.${index}`, followsGap: hunk > 0 && index === 0 })),
      ),
    [diff],
  );
  const tally = (side: keyof typeof SIDES): string[] => {
    const { length } = rows.filter((row) => row.side === side);
    return length > 0 ? [`${count(length, 'line')} ${SIDES[side].label.toLowerCase()}`] : [];
  };
  return (
    <figure aria-label={path} className="overflow-clip rounded-lg border">
      <figcaption className="flex flex-wrap items-baseline justify-between gap-x-3 border-b bg-sunken px-3 py-1.5">
        <code className="wrap-anywhere min-w-0 font-medium text-xs/5">{path}</code>
        <span className="text-muted text-xs/5">{[...tally('before'), ...tally('after')].join(', ')}</span>
      </figcaption>
      <div className="font-mono text-xs/5">
        <Windowed items={rows} label={`Lines of ${path}`} rowHeight={20} keyOf={({ key }) => key}>
          {({ line, side, followsGap }) => (
            <div className={followsGap ? 'border-line border-t-4 border-double' : undefined}>
              <LineView line={line} tokens={[]} change={side && CHANGES[side]} />
            </div>
          )}
        </Windowed>
      </div>
    </figure>
  );
}
