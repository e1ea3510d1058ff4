import type { ReactNode } from 'react';
import { HoldsPage } from '../features/holds/holds-page.tsx';

export function HoldsRoute(): ReactNode {
  return <HoldsPage />;
}
