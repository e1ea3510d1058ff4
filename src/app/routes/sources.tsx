import type { ReactNode } from 'react';
import { SourcesPage } from '../features/setup/sources-page.tsx';

export function SourcesRoute(): ReactNode {
  return <SourcesPage />;
}
