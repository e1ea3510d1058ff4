import { useParams } from '@tanstack/react-router';
import { createContext, use } from 'react';
import type { ServiceRef } from '../../core/diff/report.ts';

/** Set around the cards of a shared resource, where they are on a service's page. */
export const ShownServiceContext = createContext<ServiceRef | undefined>(undefined);

/** What this part of a service's page is about. */
export function useShownService(): ServiceRef {
  const ofPage = useParams({ from: '/services/$provider/$id' });
  const { provider, id } = use(ShownServiceContext) ?? ofPage;
  return { provider, id };
}
