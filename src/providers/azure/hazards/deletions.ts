// Azure refuses to delete what is still referred to, and Terraform deletes before it updates what referred to it.

import type { Hazard } from '../../../core/review/hazard.ts';
import { destroys, type PlannedChange } from '../../../core/review/plan.ts';
import { titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { OVERLAY } from '../kinds/index.ts';
import { unlinkingsIn } from './associations.ts';
import type { PlannedProfiles, ProfileRule } from './planned-profiles.ts';

export const DELETION_RULES: ProfileRule[] = [{ check: deletedWhileReferenced, reads: {} }];

function deletedWhileReferenced(profiles: PlannedProfiles): Hazard[] {
  const { before, changeTo } = profiles;
  return before.all.flatMap((part): Hazard[] => {
    const change = changeTo(part);
    if (!change || !destroys(change) || change.kind === OVERLAY) return [];
    const blockers = before.usersOf(part.id).filter((user) => blocks(user, part, change, profiles));
    return blockers.length > 0 ? [hazardOf(part, change, blockers, profiles)] : [];
  });
}

function blocks(user: Declared, used: Declared, deletion: PlannedChange, profiles: PlannedProfiles): boolean {
  const change = profiles.changeTo(user);
  if (change && destroys(change)) return false;
  if (deletion.isDeletedLast) return stillUses(user, used, profiles) && !profiles.after.has(used.id);
  return !unlinkingsIn(profiles).some(
    ({ route, domain, change }) => destroys(change) && route === user && domain.key === used.id.key,
  );
}

function stillUses(user: Declared, used: Declared, { after }: PlannedProfiles): boolean {
  return after.usersOf(used.id).some(({ id }) => id.key === user.id.key);
}

function hazardOf(
  part: Declared,
  change: PlannedChange,
  blockers: readonly Declared[],
  profiles: PlannedProfiles,
): Hazard {
  const name = titleOf(part.id);
  const names = new Intl.ListFormat('en-GB').format(blockers.map(({ id }) => titleOf(id)));
  const isOnlyOrder = change.action === 'delete' && !blockers.some((user) => stillUses(user, part, profiles));
  const cause = isOnlyOrder
    ? `Nothing refers to ${name} in the end, but Terraform deletes it before it updates ${names}.`
    : `The apply deletes ${name} while ${names} still ${blockers.length > 1 ? 'refer' : 'refers'} to it.`;
  return {
    rule: 'azure/deleted-while-referenced',
    severity: 'high',
    address: change.address,
    path: [],
    title: `The ${name} is deleted while it is in use`,
    message: `${cause} Azure refuses that, so the apply fails.`,
    advice: `Take it off ${names} in one apply, and ${change.action === 'replace' ? 'replace' : 'delete'} it in the next.`,
    order: [
      `Keep ${name} in the code as it was, take it off ${names}, and apply.`,
      change.action === 'replace'
        ? 'Replace it, put it back on them, and apply.'
        : 'Remove it from the code, and apply.',
    ],
  };
}
