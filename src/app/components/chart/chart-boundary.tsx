import { CatchBoundary } from '@tanstack/react-router';
import { type ReactNode, Suspense } from 'react';
import { PanelNote } from '../panel.tsx';

/** Charts load late and separately. One that fails must not take the verdicts and repairs down with it. */
export function ChartBoundary({ children }: { children: ReactNode }): ReactNode {
  // An empty frame would read as a quiet day.
  const loading = <PanelNote>Loading the chart…</PanelNote>;
  return (
    <CatchBoundary getResetKey={() => 'chart'} errorComponent={ChartFailed}>
      <Suspense fallback={loading}>{children ?? loading}</Suspense>
    </CatchBoundary>
  );
}

function ChartFailed(): ReactNode {
  return <PanelNote>The chart could not be drawn. Reload the page to try again.</PanelNote>;
}
