// What a plan would break on Front Door. `terraform plan` checks none of the rules that the service enforces.

import type { Judgement } from '../../../core/hazard.ts';
import { inWords } from '../../../core/sentence.ts';
import type { PlanContext } from '../../provider.ts';
import { FIREWALL_ID, PROTECTED_DOMAINS } from '../fields/protection.ts';
import { DEFAULT_DOMAIN, DOMAINS, PATTERNS } from '../profile.ts';
import { ASSOCIATION } from '../state/recognise.ts';
import { associationEffects } from './associations.ts';
import { deletedWhileReferenced } from './deletions.ts';
import { RULE_LISTS, SWITCHES, swappedFirewalls, weakenedFirewalls } from './firewalls.ts';
import { lostProtection, waysAround } from './protection.ts';
import {
  destroyedEntrances,
  groupsWithoutOrigin,
  routeConflicts,
  routesWithoutDomain,
  silencedEndpoints,
} from './routes.ts';
import { sceneOf } from './scene.ts';

export const JUDGED_BY = {
  endpoint: [['enabled']],
  origin: [['enabled']],
  route: [['enabled'], [DOMAINS], [DEFAULT_DOMAIN], [PATTERNS]],
  'security-policy': [PROTECTED_DOMAINS, FIREWALL_ID],
  'firewall-policy': [
    ...SWITCHES.map((name) => [name]),
    ...RULE_LISTS.flatMap((list) => [[list], [list, '*', 'action'], [list, '*', 'enabled']]),
  ],
};

export function judge({ changes, neighbours }: PlanContext): Judgement {
  const scene = sceneOf([...changes, ...neighbours]);
  const checks = [
    destroyedEntrances,
    silencedEndpoints,
    routesWithoutDomain,
    deletedWhileReferenced,
    associationEffects,
    routeConflicts,
    groupsWithoutOrigin,
    lostProtection,
    waysAround,
    swappedFirewalls,
    weakenedFirewalls,
  ];
  const unplaced = [...scene.unplaced].filter((kind) => kind !== ASSOCIATION).map((kind) => inWords(kind));
  const reason = `The plan does not say under which parent a new ${unplaced.join(' or ')} is made.`;
  return {
    hazards: checks.flatMap((check) => check(scene)),
    skipped: unplaced.length > 0 ? [{ check: 'How some new Front Door objects fit with the others', reason }] : [],
  };
}
