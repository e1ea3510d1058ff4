import type { FleetRow, FleetView } from '../../../api/views.ts';

export function staleServices({ services }: FleetView): FleetRow[] {
  return services.filter(({ isStale }) => isStale);
}
