import type { RepairPlan } from '../../../core/repair/repair.ts';
import type { Kind } from '../ids.ts';
import { type Part, partsOf } from '../profile.ts';
import type { Live } from '../read/live.ts';
import { planDisableDefault, planLink, planRemoval } from './domains.ts';
import { planRestore } from './restore.ts';
import { blindnessOf, reportAbout, type Situation } from './situation.ts';

/** Plans are made at every scan, and a profile can have 200 routes and 500 domains. */
const MOST_NODES = 50;

export function noteOnLimit({ parts }: Live): string[] {
  const isOver = partsOf(parts, 'route').length > MOST_NODES || partsOf(parts, 'custom-domain').length > MOST_NODES;
  return isOver
    ? [`Domain changes are offered for ${MOST_NODES} routes and ${MOST_NODES} domains, drifted ones first.`]
    : [];
}

export function planRepairs(situation: Situation, selection?: readonly string[]): RepairPlan[] {
  const { live } = situation;
  if (blindnessOf(situation)) return [];

  const hasDrifted = ({ id }: Part): number => Number(reportAbout(situation, id)?.status === 'drifted');
  const nodes = (kind: Kind): Part[] =>
    partsOf(live.parts, kind)
      .filter(({ provisioning }) => provisioning !== 'Deleting')
      .sort((a, b) => hasDrifted(b) - hasDrifted(a))
      .slice(0, MOST_NODES);
  return [
    ...nodes('route').flatMap((route) => [...planLink(situation, route), ...planDisableDefault(situation, route)]),
    ...planRestore(situation, selection),
    ...nodes('custom-domain').flatMap((domain) => planRemoval(situation, domain)),
  ];
}
