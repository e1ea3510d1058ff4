// Azure writes an object only if its parent and all that it names exist, and its origin groups have an enabled origin.
import { subjectOf } from '../../../core/diff/report.ts';
import { type ArmId, titleOf } from '../ids.ts';
import { hasEnabledOrigin, isEnabled, type Profile, partsOf, referencesOf } from '../profile.ts';
import { type Item, MISSING } from './items.ts';
import { reportAbout, type Situation, spelled } from './situation.ts';

export interface Needed extends Item {
  neededBecause?: string;
}

interface Completed {
  items: Needed[];
  target: Profile;
  obstacle?: string;
}

/** The chosen items, and those of `all` without which Azure would refuse them. */
export function withPrerequisites(chosen: readonly Item[], all: readonly Item[], situation: Situation): Completed {
  const items: Needed[] = [...chosen];
  let target = chosen.reduce<Profile>((profile, item) => item.apply(profile), situation.live.parts);
  // The list grows while it is walked, since a prerequisite may have its own.
  for (const { id } of items) {
    for (const { candidates, neededBecause } of needsOf(id, () => target, situation)) {
      const found = all.filter((item) => candidates.some((one) => isAbout(item, one)));
      const possible = found.filter(({ blockedReason }) => !blockedReason);
      const [first] = candidates;
      if (first && possible.length === 0) {
        const reason = found[0]?.blockedReason ?? whyLeftOut(first, situation);
        const obstacle = `The ${titleOf(id)} needs ${titleOf(spelled(situation, first.id))}. ${reason}`;
        return { items, target: situation.live.parts, obstacle };
      }
      items.push(...possible.map((item) => ({ ...item, neededBecause })));
      target = possible.reduce((profile, item) => item.apply(profile), target);
    }
  }
  return { items, target };
}

type Place = Pick<Item, 'id' | 'path'>;

interface Need {
  /** Any of them would do, and all that can be restored are, so that no origin takes its group's traffic alone. */
  candidates: Place[];
  neededBecause: string;
}

/** Lazy, so that each need is judged with the earlier ones met. */
function* needsOf(id: ArmId, target: () => Profile, { declared, live }: Situation): Generator<Need> {
  const part = target().get(id.key);
  if (!part) return;
  if (id.parent && !target().has(id.parent.key))
    yield { candidates: [{ id: id.parent, path: [] }], neededBecause: `${titleOf(id)} belongs to it` };
  for (const used of referencesOf(part)) {
    if (!target().has(used.key))
      yield { candidates: [{ id: used, path: [] }], neededBecause: `${titleOf(id)} uses it` };
    if (used.kind !== 'origin-group' || hasEnabledOrigin(target(), used)) continue;
    yield {
      candidates: partsOf(declared, 'origin', used)
        .filter(isEnabled)
        .map((origin) => ({ id: origin.id, path: live.parts.has(origin.id.key) ? ['enabled'] : [] })),
      neededBecause: `${titleOf(id)} needs an enabled origin in ${titleOf(used)}`,
    };
  }
}

function isAbout(item: Item, { id, path }: Place): boolean {
  return item.id.key === id.key && item.path[0] === path[0];
}

function whyLeftOut({ id, path }: Place, situation: Situation): string {
  const report = reportAbout(situation, id);
  if (!report) return 'It is gone, and no state describes it. Create it first.';
  if (situation.report.held?.includes(subjectOf(report.key, path.length > 0 ? { path } : MISSING)))
    return 'Its drift is held. Release that hold first, or leave out what needs it.';
  if (report.ignored.some(({ differences }) => differences.some((one) => one.path[0] === path[0])))
    return 'It is disabled, and that field is ignored. Enable it in the portal first, or leave out what needs it.';
  return 'It was changed on purpose, so it is not restored. Restore it with an apply, or leave out what needs it.';
}
