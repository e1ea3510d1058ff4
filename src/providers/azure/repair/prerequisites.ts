// Azure writes an object only if its parent and all that it names exist, and its origin groups have an enabled origin.
import type { Need } from '../../kit/repair/driver.ts';
import { type ArmId, titleOf } from '../ids.ts';
import { isEnabled, type Profile, referencesOf } from '../profile.ts';
import { IndexedProfile } from './indexed-profile.ts';
import type { Item } from './items.ts';
import { type SettledProfile, spelled } from './settled.ts';

/** What `target` lacks for the items' objects to be written. */
export function needsOf(items: readonly Item[], target: Profile, settled: SettledProfile): Need<Item>[] {
  const { declared, live } = settled;
  const [after, inState] = [new IndexedProfile(target), new IndexedProfile(declared)];
  const need = (user: ArmId, needed: readonly ArmId[], because: string): Need<Item>[] => {
    const options = needed.map(({ key }) => ({
      resource: declared.get(key)?.owner.key ?? '',
      path: live.parts.has(key) ? ['enabled'] : [],
    }));
    const [first] = needed;
    return first
      ? [{ options, because, wording: `The ${titleOf(user)} needs ${titleOf(spelled(settled, first))}` }]
      : [];
  };
  const written = new Map(items.map(({ edit: { id } }) => [id.key, id]));
  return [...written.values()].flatMap((id) => {
    const part = target.get(id.key);
    const ofParent =
      id.parent && !target.has(id.parent.key) ? need(id, [id.parent], `${titleOf(id)} belongs to it`) : [];
    const ofUses = (part ? referencesOf(part) : []).flatMap((used) => {
      if (!target.has(used.key)) return need(id, [used], `${titleOf(id)} uses it`);
      if (used.kind !== 'origin-group' || after.hasEnabledOrigin(used)) return [];
      // All that can be restored are, so that no origin takes its group's traffic alone.
      const origins = inState
        .childrenOf(used)
        .filter(isEnabled)
        .map((origin) => origin.id);
      return need(id, origins, `${titleOf(id)} needs an enabled origin in ${titleOf(used)}`);
    });
    return [...ofParent, ...ofUses];
  });
}
