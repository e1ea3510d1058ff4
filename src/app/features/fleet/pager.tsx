import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../components/button.tsx';
import { ROWS_PER_PAGE } from './filter.ts';

export function Pager({ page, found, onTurn }: { page: number; found: number; onTurn(page: number): void }): ReactNode {
  const [first, last] = [(page - 1) * ROWS_PER_PAGE + 1, Math.min(page * ROWS_PER_PAGE, found)];
  return (
    <nav aria-label="Pages of services" className="flex items-center gap-2 border-t px-3 py-2 sm:px-4">
      <p className="flex-1 text-muted tabular-nums">
        {first.toLocaleString()} to {last.toLocaleString()} of {found.toLocaleString()}
      </p>
      <Button data-shortcut="previous-page" disabled={page === 1} onClick={() => onTurn(page - 1)}>
        <ChevronLeft />
        Previous
      </Button>
      <Button data-shortcut="next-page" disabled={last === found} onClick={() => onTurn(page + 1)}>
        Next
        <ChevronRight />
      </Button>
    </nav>
  );
}
