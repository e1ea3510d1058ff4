// Of the states that have one service: which have a say in it, which goes first, and which is a mere copy.
import { isNamedOwner, type Policy } from '../access/policy.ts';
import type { Holder } from './holders.ts';
import { isLaterRevision } from './suspicion.ts';

export interface Precedence {
  /** Its named owners, then the listed states as they came. With neither, those of the sender that pushed it first. */
  admitted: Holder[];
  owners: Holder[];
  /** Negative when `a` goes first, and zero when nothing tells them apart. */
  compare(a: Holder, b: Holder): number;
}

export function precedenceAmong(holders: readonly Holder[], policy: Policy): Precedence {
  const tierOf = ({ sender, holding }: Holder): number => (sender ? (holding.hasMain ? 1 : 2) : 0);
  const byDefault = (a: Holder, b: Holder): number => tierOf(a) - tierOf(b) || a.holding.arrival - b.holding.arrival;
  const candidates = holders.filter(({ holding }) => holding.keys.length > 0).sort(byDefault);
  const [first] = candidates;
  // By the name that the first gives it, so that no state comes to own a service by renaming it.
  const owners = candidates.filter(
    ({ state, sender }) => sender && first && isNamedOwner(policy, state, first.holding.service),
  );
  const compare = (a: Holder, b: Holder): number =>
    Number(owners.includes(b)) - Number(owners.includes(a)) || byDefault(a, b);
  const isAdmitted = (holder: Holder): boolean =>
    !holder.sender || owners.includes(holder) || (owners.length === 0 && holder.sender === first?.sender);
  return { admitted: candidates.filter(isAdmitted).sort(compare), owners, compare };
}

/** Whether a state that is there may be compared in place of one that shows nothing of the service now. */
export function mayStandIn(next: Holder, gone: Holder, { compare }: Precedence): boolean {
  const [now, then] = [next.holding.revision, gone.holding.revision];
  if (next.sender === gone.sender) {
    if (isLaterRevision(now, then)) return true;
    if (isLaterRevision(then, now)) return false;
  }
  return compare(next, gone) < 0 || hasMovedTo(next, gone);
}

/** As by `terraform state mv`, or a renamed file. */
function hasMovedTo({ holding: next }: Holder, { holding: last, absence }: Holder): boolean {
  if (absence === 'unread') return false;
  if (last.isPlan || next.isPlan) return last.isPlan;
  const isNew = next.arrival > last.lastArrivalSeen;
  if (absence === 'vanished') return isNew;
  const [now, then] = [next.revision.lineage, last.revision.lineage];
  // A Pulumi stack has no lineage, but its name is part of each address.
  const isCopy = now && then ? now === then : next.address === last.address;
  return !isCopy && (isNew || absence === 'released');
}
