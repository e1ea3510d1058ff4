import type { Restore, Restoring } from '../../kit/repair/driver.ts';
import type { Profile } from '../profile.ts';
import { targetOf } from './edits.ts';
import { type Item, itemsIn } from './items.ts';
import { needsOf } from './prerequisites.ts';
import { compileTarget, endedFindings } from './proposal.ts';
import type { SettledProfile } from './settled.ts';

export function restoreOf(settled: SettledProfile): Restore<Item> {
  const targetFor = (items: readonly Item[]): Profile =>
    targetOf(
      settled,
      items.map(({ edit }) => edit),
    );
  return {
    items: itemsIn(settled),
    needs: (items) => needsOf(items, targetFor(items), settled),
    problem: ([first, ...more]) => `${first?.summary}${more.length > 0 ? `, and ${more.length} more` : ''}`,
    ends: (items) => endedFindings(targetFor(items), settled),
    compile: (items, blocked): Restoring => ({
      ...compileTarget(settled, {
        target: targetFor(items),
        needed: items.map(({ change }) => change).filter(({ neededBecause }) => neededBecause),
        warnings: [...blocked, ...items].flatMap(({ blockedReason, warning }) => blockedReason ?? warning ?? []),
      }),
      effect: 'These values go back to what state says.',
    }),
  };
}
