// Restores the differences that a target can write, in one repair with whatever else was ticked.

import { withAhead } from '../../../../core/diff/ahead.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../../../../core/diff/report.ts';
import { restorableIn } from '../../../../core/diff/report-queries.ts';
import { takingBack } from '../../../../core/repair/change.ts';
import type { ManagedService } from '../../../provider.ts';
import type { Kinds } from '../../kinds.ts';
import type { Restorable, Restore, Restoring } from '../../repair/driver.ts';
import { sentences } from '../../repair/plan.ts';
import { AT_ONCE, stepsFor } from './steps.ts';
import { type Consequences, consequencesOf, isInState, type Place, type Targets, targetOf } from './target.ts';

export interface VersionlessItem extends Restorable, Consequences {
  place: Place;
}

/** Absorbed differences are included. */
export function versionlessItems(
  targets: Targets,
  kinds: Kinds,
  service: ManagedService,
  settled: ServiceReport,
): VersionlessItem[] {
  const resources = new Map(service.resources.map((resource) => [resource.key, resource]));
  return settled.resources.flatMap((report) => {
    const resource = resources.get(report.key);
    const differences = restorableIn(report);
    if (!resource || differences.length === 0) return [];
    const absorbed = new Set(report.absorbed);
    const shared =
      whyUnwritable(report, kinds.of(resource)?.plain !== undefined, targets) ??
      targets.whyBlocked?.(service, resource, settled);
    return differences.flatMap((difference) => {
      const { path, state } = difference;
      const place = targets.placeOf(service, resource, path);
      if (!place) return [];
      const target = targetOf(targets, place);
      const exact = takingBack(report.key, { ...difference, state: withAhead(state, path, report) });
      const change = target.widened?.(exact, resource) ?? exact;
      const consequences = consequencesOf(target, change, resource);
      const lack = isInState(change.to, change.path, resource) ? undefined : SECRET_GONE;
      return {
        ...consequences,
        subject: subjectOf(report.key, difference),
        change,
        place,
        blockedReason: shared ?? lack ?? target.whyBlocked?.(change, resource),
        isAbsorbed: absorbed.has(difference),
        needsChoosing: consequences.isRemoval,
      };
    });
  });
}

const SECRET_GONE = 'The earlier value is a secret that state no longer holds. Restore it with an apply.';

function whyUnwritable({ status, reason }: ResourceReport, isPlain: boolean, targets: Targets): string | undefined {
  if (status === 'missing') return whyNotRecreated(targets);
  // Any other resource may be unknown for the sake of its version, which no target reads.
  return isPlain && (status === 'unknown' || status === 'not-compared')
    ? `${reason} Driftline does not write what it cannot read back. Restore it with an apply.`
    : undefined;
}

export function whyNotRecreated({ answers }: Targets): string {
  return `${answers.label} no longer has it, and a new one would have an id that state does not know. Run an apply.`;
}

/** They are written after what `restore` does itself, and no draft can hold them. */
export function withItems(
  restore: Restore | undefined,
  added: readonly VersionlessItem[],
  targets: Targets,
  aheadOfState: (items: readonly Restorable[]) => Restoring['aheadOfState'],
): Restore {
  const own = (items: readonly Restorable[]): Restorable[] => items.filter((item) => !isVersionless(item));
  const draft = restore?.draft;
  return {
    ...restore,
    items: [...(restore?.items ?? []), ...added],
    needs: (items) => restore?.needs?.(own(items)) ?? [],
    ends: (items) => (own(items).length > 0 && restore?.ends?.(own(items))) || [],
    problem: (items) => (items.some(isVersionless) ? undefined : restore?.problem?.(items)),
    draft: draft && { ...draft, holds: (item) => !isVersionless(item) && draft.holds(item) },
    compile(items, blocked): Restoring {
      const mine = items.filter(isVersionless);
      const first = own(items).length > 0 ? restore?.compile(own(items), own(blocked)) : undefined;
      if (first && mine.length === 0) return first;
      const edits = mine.map(({ place, change }) => ({ place, changes: [change] }));
      return {
        ...first,
        changes: [...(first?.changes ?? []), ...mine.map(({ change }) => change)],
        steps: [...(first?.steps ?? []), ...stepsFor(targets, edits)],
        effect: sentences(first?.effect, AT_ONCE),
        undo: sentences(first?.undo, 'Undo writes back what no version holds, unless someone has changed it since.'),
        irreversible: [...(first?.irreversible ?? []), ...mine.flatMap(({ irreversible }) => irreversible ?? [])],
        warnings: [...(first?.warnings ?? []), ...mine.flatMap(({ warning }) => warning ?? [])],
        needsTypedName: first?.needsTypedName || mine.some(({ isRemoval }) => isRemoval),
        aheadOfState: [...(first?.aheadOfState ?? []), ...(aheadOfState(mine) ?? [])],
      };
    },
  };
}

function isVersionless(item: Restorable): item is VersionlessItem {
  return 'place' in item;
}
