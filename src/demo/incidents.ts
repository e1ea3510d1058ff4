import { BOOKINGS } from '../../mocks/demo/azure.ts';
import { shopEu } from '../../mocks/demo/fleet/commerce.ts';
import { publicApi } from '../../mocks/demo/fleet/platform.ts';
import type { DemoWorld } from '../../mocks/demo/world.ts';
import type { IncidentView } from '../api/demo.ts';
import { labelOnChange } from '../core/change/repairs.ts';
import type { Engine } from '../engine/engine.ts';

export interface Incident extends Pick<IncidentView, 'name' | 'service'> {
  /** The finding that it is known by. */
  rule: string;
}

export function incidentsOf({ akamai }: DemoWorld): Incident[] {
  return [
    {
      name: 'switched-off',
      service: { provider: 'fastly', id: shopEu.declaration.id, name: 'shop-eu' },
      rule: 'fastly/service-deactivated',
    },
    {
      name: 'dropped-backend',
      service: { provider: 'fastly', id: publicApi.declaration.id, name: 'public-api' },
      rule: 'fastly/backend-dropped-from-director',
    },
    {
      name: 'lost-rules',
      service: { provider: 'akamai', id: akamai.account.idOf('streams-eu'), name: 'streams-eu' },
      rule: 'akamai/rules-lost',
    },
    {
      name: 'open-default-domain',
      service: { provider: 'azure', id: BOOKINGS.id.toLowerCase(), name: 'bookings' },
      rule: 'azure/default-domain-exposed',
    },
  ];
}

/** It goes by the finding's episodes, which a failed read leaves open, so unknown never passes for repaired. */
export async function incidentView(
  { name, service, rule }: Incident,
  engine: Engine,
  startedAt: number,
): Promise<IncidentView> {
  const { provider, id } = service;
  const { episodes, report } = await engine.views.service({ provider, id }, { hours: 1, from: startedAt - 1 });
  const latest = episodes
    .filter(({ problem }) => problem.type === 'finding' && problem.rule === rule)
    .sort((a, b) => a.openedAt - b.openedAt)
    .at(-1);
  if (!latest || latest.outcome)
    return { name, service, status: latest?.outcome === 'repaired' ? 'repaired' : 'closed' };
  const offer = report.offers.find(({ resolves }) => resolves.includes(latest.subject));
  return { name, service, status: 'open', offer: offer && labelOnChange(offer) };
}
