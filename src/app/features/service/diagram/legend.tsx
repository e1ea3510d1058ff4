import type { ReactNode } from 'react';
import { Stroke } from './links.tsx';

const LINES = [
  { status: 'same', words: 'No drift' },
  { status: 'missing', words: 'Missing: only in state' },
  { status: 'extra', words: 'Extra: only live' },
] as const;

export function Legend(): ReactNode {
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
      {LINES.map(({ status, words }) => (
        <li key={status} className="flex items-center gap-1.5">
          <svg aria-hidden className="h-2 w-7">
            <Stroke path="M1 4H27" status={status} />
          </svg>
          {words}
        </li>
      ))}
    </ul>
  );
}
