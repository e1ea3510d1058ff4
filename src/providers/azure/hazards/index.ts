// What a plan would break on Front Door. `terraform plan` checks none of the rules that the service enforces.

import type { Judgement } from '../../../core/hazard.ts';
import { inWords } from '../../../core/sentence.ts';
import type { PlanContext } from '../../provider.ts';
import { ASSOCIATION } from '../state/recognise.ts';
import { associationEffects } from './associations.ts';
import { deletedWhileReferenced } from './deletions.ts';
import { lostProtection, weakenedFirewalls } from './protection.ts';
import { destroyedEntrances, groupsWithoutOrigin, routeConflicts, routesWithoutDomain } from './routes.ts';
import { sceneOf } from './scene.ts';

export function judge({ changes, neighbours }: PlanContext): Judgement {
  const scene = sceneOf([...changes, ...neighbours]);
  const checks = [
    destroyedEntrances,
    routesWithoutDomain,
    deletedWhileReferenced,
    associationEffects,
    routeConflicts,
    groupsWithoutOrigin,
    lostProtection,
    weakenedFirewalls,
  ];
  const unplaced = [...scene.unplaced].filter((kind) => kind !== ASSOCIATION).map((kind) => inWords(kind));
  const reason = `The plan does not say under which parent a new ${unplaced.join(' or ')} is made.`;
  return {
    hazards: checks.flatMap((check) => check(scene)),
    skipped: unplaced.length > 0 ? [{ check: 'How some new Front Door objects fit with the others', reason }] : [],
  };
}
