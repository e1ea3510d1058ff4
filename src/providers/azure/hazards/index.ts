// What a plan would break on Front Door. `terraform plan` checks none of the rules that the service enforces.

import { type Judgement, joined } from '../../../core/review/hazard.ts';
import { inWords } from '../../../core/text/sentence.ts';
import type { Instance } from '../../../core/value/resource.ts';
import type { KindRules, PlanContext, PlanRules } from '../../provider.ts';
import { FIREWALL_ID, PROTECTED_DOMAINS } from '../fields/protection.ts';
import { WITHOUT_WAF } from '../findings/index.ts';
import type { Kind } from '../ids.ts';
import { ASSOCIATION, OVERLAY } from '../kinds/index.ts';
import { DEFAULT_DOMAIN, DOMAINS, PATTERNS } from '../profile.ts';
import { associationEffects, SIDE_EFFECTS } from './associations.ts';
import { HEADER_REMOVED, lostDefences, REDIRECT_REMOVED } from './defences.ts';
import { DELETED_WHILE_REFERENCED, deletedWhileReferenced } from './deletions.ts';
import { DEFAULT_EXPOSED, exposedDefaults, UNROUTED, unroutedDomains } from './domains.ts';
import { RULE_LISTS, SWITCHES, swappedFirewalls, weakenedFirewalls } from './firewalls.ts';
import { plannedProfilesOf } from './planned-profiles.ts';
import { parentOf, unmanagedBeside } from './portal.ts';
import { lostProtection, waysAround } from './protection.ts';
import {
  destroyedEntrances,
  groupsWithoutOrigin,
  NO_ORIGIN,
  routeConflicts,
  routesWithoutDomain,
  SILENCED,
  silencedEndpoints,
} from './routes.ts';
import { weakenedSettings } from './safeguards.ts';
import { duplicates } from './uniqueness.ts';

/** It does nothing until something refers to it. */
const REFERRED_TO = { deletion: { rules: [DELETED_WHILE_REFERENCED] } } as const;

const KINDS: Record<Kind | typeof ASSOCIATION | typeof OVERLAY, KindRules> = {
  profile: { deletion: { rules: ['azure/profile-destroyed'] } },
  endpoint: { deletion: { rules: ['azure/endpoint-destroyed', DELETED_WHILE_REFERENCED] }, judgedBy: [['enabled']] },
  route: {
    deletion: { rules: [UNROUTED, SILENCED] },
    judgedBy: [['enabled'], [DOMAINS], [DEFAULT_DOMAIN], [PATTERNS], ['https_redirect_enabled']],
  },
  origin: { deletion: { rules: [NO_ORIGIN] }, judgedBy: [['enabled']] },
  rule: { deletion: { rules: [REDIRECT_REMOVED, HEADER_REMOVED] }, judgedBy: [['order']] },
  'origin-group': REFERRED_TO,
  'custom-domain': REFERRED_TO,
  'rule-set': REFERRED_TO,
  secret: REFERRED_TO,
  'security-policy': { deletion: { rules: [WITHOUT_WAF] }, judgedBy: [PROTECTED_DOMAINS, FIREWALL_ID] },
  'firewall-policy': {
    ...REFERRED_TO,
    judgedBy: [
      ...SWITCHES.map((name) => [name]),
      ...RULE_LISTS.flatMap((list) => [[list], [list, '*', 'action'], [list, '*', 'enabled']]),
    ],
  },
  [ASSOCIATION]: { deletion: { rules: [SIDE_EFFECTS] } },
  [OVERLAY]: { deletion: { rules: [DEFAULT_EXPOSED] } },
};

export const PLAN_RULES: PlanRules = {
  judge,
  kinds: KINDS,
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

function judge(context: PlanContext): Judgement {
  const unmanaged = unmanagedBeside(context);
  const plannedProfiles = plannedProfilesOf([...context.changes, ...context.neighbours, ...unmanaged.changes]);
  const checks = [
    destroyedEntrances,
    silencedEndpoints,
    routesWithoutDomain,
    deletedWhileReferenced,
    associationEffects,
    routeConflicts,
    duplicates,
    groupsWithoutOrigin,
    lostProtection,
    waysAround,
    exposedDefaults,
    swappedFirewalls,
    weakenedFirewalls,
    lostDefences,
  ];
  const hazards = checks.flatMap((check) => check(plannedProfiles));
  // What a route would stop serving is beside the point where Azure refuses its change.
  const stopped = new Set(hazards.filter(({ severity }) => severity !== 'medium').map(({ address }) => address));
  const unplaced = [...plannedProfiles.unplaced].filter((kind) => kind !== ASSOCIATION).map((kind) => inWords(kind));
  const reason = `The plan does not say under which parent a new ${unplaced.join(' or ')} is made.`;
  return joined([
    { hazards, skipped: unmanaged.skipped },
    { hazards: unroutedDomains(plannedProfiles).filter(({ address }) => !stopped.has(address)) },
    ...weakenedSettings(plannedProfiles),
    { skipped: unplaced.length > 0 ? [{ check: 'How some new Front Door objects fit with the others', reason }] : [] },
  ]);
}
