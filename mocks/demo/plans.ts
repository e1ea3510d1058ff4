// Plans that wait in pull requests. Terraform passes each of them.

import { profileIds } from '../azure/ids.ts';
import { serviceResource } from '../fastly/terraform/service.ts';
import { edited, planDocument, UNTIL_APPLY } from '../shared/plan-document.ts';
import { managedResource, type StateResource } from '../shared/state-document.ts';
import { API_WEST, publicApi, search } from './fleet/platform.ts';
import type { Portals } from './portals.ts';
import type { Streams } from './streams.ts';
import type { Team } from './team.ts';

export interface SamplePlan {
  name: string;
  text: string;
}

interface Owners {
  team: Team;
  streams: Streams;
  portals: Portals;
}

/** Oldest first, against the fleet as it is now. */
export function samplePlans({ team, streams, portals }: Owners): SamplePlan[] {
  return [
    { name: 'Cache search results for longer', text: overHotfix(team) },
    { name: 'Remove boxoffice.example.com', text: domainRemoved(portals) },
    { name: 'A CP code for live events', text: rulesUnknown(streams) },
    { name: 'Send more traffic west', text: weightChanged(team) },
  ];
}

const everything = (): boolean => true;
const NEW_VERSION = { active_version: UNTIL_APPLY, cloned_version: UNTIL_APPLY };

/** The code never learned of the weights that were set in the console. */
function overHotfix(team: Team): string {
  const stored = team.states.prod.resourcesOf(search.declaration.id);
  const live = [serviceResource(team.pipeline, search.declaration.id, search.terraform)];
  return planDocument(
    live,
    edited(stored, everything, () => ({ ...NEW_VERSION, default_ttl: 300 })),
    { stored },
  );
}

function weightChanged(team: Team): string {
  const before = team.states.prod.resourcesOf(publicApi.declaration.id);
  const after = edited(before, everything, ({ backend }) => ({
    ...NEW_VERSION,
    backend: (Array.isArray(backend) ? backend : []).map((one) =>
      one.name === API_WEST ? { ...one, weight: 25 } : one,
    ),
  }));
  return planDocument(before, after);
}

function rulesUnknown(streams: Streams): string {
  const module = 'module.property["ap"]';
  const before = streams.state.resourcesOf(streams.idOf('ap'));
  const rebuilt = edited(
    before,
    ({ type }) => type === 'akamai_property',
    () => ({ rules: UNTIL_APPLY, latest_version: UNTIL_APPLY }),
  );
  const activated = edited(
    rebuilt,
    ({ type }) => type === 'akamai_property_activation',
    () => ({ version: UNTIL_APPLY }),
  );
  const cpCode = managedResource(
    { provider: 'akamai/akamai', type: 'akamai_cp_code' },
    { id: UNTIL_APPLY, name: 'Live events AP', product_id: 'prd_Fresca' },
    { module, name: 'live_events' },
  );
  const references = { [`${module}.akamai_property.this`]: { rules: ['akamai_cp_code.live_events.id'] } };
  return planDocument(before, [...activated, cpCode], { references });
}

function domainRemoved(portals: Portals): string {
  const before = portals.states.production.resourcesOf(profileIds('box-office', 'rg-box-office').id);
  const kept = before.filter(({ type }) => type !== 'azurerm_cdn_frontdoor_custom_domain');
  const isRoute = ({ type }: StateResource): boolean => type === 'azurerm_cdn_frontdoor_route';
  return planDocument(
    before,
    edited(kept, isRoute, () => ({ cdn_frontdoor_custom_domain_ids: [] })),
  );
}
