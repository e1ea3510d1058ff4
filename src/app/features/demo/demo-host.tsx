import { lazy, type ReactNode, Suspense } from 'react';
import { useSession } from '../../lib/queries.ts';

const DemoBar = lazy(async () => ({ default: (await import('./demo-bar.tsx')).DemoBar }));

/** Nothing else in this folder is fetched unless the server is a demo. */
export function DemoHost(): ReactNode {
  if (!useSession().data?.isDemo) return null;
  return (
    <Suspense fallback={<div className="h-9 bg-accent-solid" />}>
      <DemoBar />
    </Suspense>
  );
}
