// What a plan would break on Front Door. `terraform plan` checks none of the rules that the service enforces.

import type { Instance } from '../../../core/value/resource.ts';
import { type Hazards, withView } from '../../kit/hazards/check-plan.ts';
import { ASSOCIATION_RULES } from './associations.ts';
import { DEFENCE_RULES } from './defences.ts';
import { DELETION_RULES } from './deletions.ts';
import { DOMAIN_RULES } from './domains.ts';
import { FIREWALL_RULES } from './firewalls.ts';
import { plannedProfilesOf, UNPLACED_OBJECTS } from './planned-profiles.ts';
import { parentOf, UNREAD_PROFILES } from './portal.ts';
import { PROTECTION_RULES } from './protection.ts';
import { ROUTE_RULES } from './routes.ts';
import { SAFEGUARD_RULES } from './safeguards.ts';
import { UNIQUENESS_RULES } from './uniqueness.ts';

const REFUSALS = [ROUTE_RULES, DELETION_RULES, ASSOCIATION_RULES, UNIQUENESS_RULES];
const LOSSES = [PROTECTION_RULES, FIREWALL_RULES, DEFENCE_RULES, DOMAIN_RULES, SAFEGUARD_RULES];

export const HAZARDS: Hazards = {
  rules: [UNREAD_PROFILES, withView(plannedProfilesOf, [...REFUSALS, ...LOSSES, UNPLACED_OBJECTS].flat())],
  owns,
  // The Azure CLI is tried last, when nothing else is set up.
  noCredentials: /^(There are no Azure credentials|Could not sign in with the Azure CLI)/,
  parentOf,
};

const TYPE_NAMES =
  /^(azurerm_(cdn_|frontdoor)|azure:(cdn|frontdoor)\/|azure-native:((cdn|frontdoor)[:/]|network(\/\w+)?:(FrontDoor|Policy|RulesEngine)$))/;

/** Classic CDN and classic Front Door count too. */
function owns({ type, attributes }: Instance): boolean {
  if (!/^azapi[_:]/.test(type)) return TYPE_NAMES.test(type);
  const target = typeof attributes.type === 'string' ? attributes.type : (attributes.resource_id ?? attributes.id);
  return /(^|\/providers\/)Microsoft\.(Cdn\/|Network\/frontDoor)/i.test(String(target));
}
