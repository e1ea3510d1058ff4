import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { serviceKey } from '../../core/diff/report.ts';
import { ServicePage } from '../features/service/service-page.tsx';

export function ServiceRoute(): ReactNode {
  const service = useParams({ from: '/services/$provider/$id' });
  // The key keeps one service's data from standing in while another's loads.
  return <ServicePage key={serviceKey(service)} service={service} />;
}
