import clsx from 'clsx';
import { UnfoldVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Line } from './compare-text.ts';
import { Pieces } from './pieces.tsx';
import type { Side } from './sides.ts';
import type { Token } from './syntax.ts';

export function Fold({ length, onClick }: { length: number; onClick(): void }): ReactNode {
  return (
    <button
      type="button"
      className="flex w-full items-center gap-2 bg-sunken px-2.5 py-0.5 font-sans text-muted -outline-offset-2 hover:text-ink"
      onClick={onClick}
    >
      <UnfoldVertical className="size-3" />
      {length.toLocaleString()} unchanged lines
    </button>
  );
}

interface LineProps {
  line: Line | undefined;
  tokens: readonly Token[][];
  change?: Side & { sign: string };
}

export function LineView({ line, tokens, change }: LineProps): ReactNode {
  if (!line) return <div className="bg-sunken" />;
  return (
    <div data-tone={change?.tone} className={clsx('flex', change && 'bg-tone-fill/12')}>
      <span className="w-10 shrink-0 select-none text-right text-muted">{line.number}</span>
      <span className="w-6 shrink-0 select-none text-center text-tone">{change?.sign}</span>
      <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-2">
        <Pieces pieces={line.pieces} tokens={tokens[line.number - 1]} isIndented />
        {line.lacksNewline && <span data-invisible="named">no final newline</span>}
      </span>
    </div>
  );
}
