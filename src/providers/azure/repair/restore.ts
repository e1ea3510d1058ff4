import type { Need, Restore, Restoring } from '../../kit/repair/driver.ts';
import { type ArmId, titleOf } from '../ids.ts';
import type { Profile } from '../profile.ts';
import { isEnabled, referencesOf } from '../profile.ts';
import { targetOf } from './edits.ts';
import { type Item, itemsIn } from './items.ts';
import { compileTarget, endedFindings } from './proposal.ts';
import type { SettledProfile } from './settled.ts';
import { spelled } from './settled.ts';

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

/** Azure writes an object only if its parent and all that it names exist, and its origin groups have an enabled origin. */
function needsOf(items: readonly Item[], target: Profile, settled: SettledProfile): Need<Item>[] {
  const { declared, live } = settled;
  const need = (user: ArmId, needed: readonly ArmId[], because: string): Need<Item>[] => {
    const options = needed.map((id) => ({
      resource: declared.get(id)?.owner.key ?? '',
      path: live.parts.has(id) ? ['enabled'] : [],
    }));
    const [first] = needed;
    return first
      ? [{ options, because, wording: `The ${titleOf(user)} needs ${titleOf(spelled(settled, first))}` }]
      : [];
  };
  const written = new Map(items.map(({ edit: { id } }) => [id.key, id]));
  return [...written.values()].flatMap((id) => {
    const part = target.get(id);
    const ofParent = id.parent && !target.has(id.parent) ? need(id, [id.parent], `${titleOf(id)} belongs to it`) : [];
    const ofUses = (part ? referencesOf(part) : []).flatMap((used) => {
      if (!target.has(used)) return need(id, [used], `${titleOf(id)} uses it`);
      if (used.kind !== 'origin-group' || target.hasEnabledOrigin(used)) return [];
      // All that can be restored are, so that no origin takes its group's traffic alone.
      const origins = declared
        .childrenOf(used)
        .filter(isEnabled)
        .map((origin) => origin.id);
      return need(id, origins, `${titleOf(id)} needs an enabled origin in ${titleOf(used)}`);
    });
    return [...ofParent, ...ofUses];
  });
}
