// One repair for any ticked differences: a new version for what a version holds, and then the rest.

import { groupBy } from '../../../core/collections.ts';
import { aheadInside } from '../../../core/diff/ahead.ts';
import { type ServiceReport, subjectOf } from '../../../core/diff/report.ts';
import type { Change } from '../../../core/repair/change.ts';
import { differenceOf } from '../../kit/codegen/code-changes.ts';
import type { Restore, Restoring } from '../../kit/repair/driver.ts';
import { sentences } from '../../kit/repair/plan.ts';
import { AT_ONCE } from '../../kit/write/versionless/steps.ts';
import type { ManagedService } from '../../provider.ts';
import { codeChanges } from '../codegen/index.ts';
import type { Item } from './item.ts';
import type { SettledService } from './settled.ts';
import { VersionRestore } from './versioned/restore.ts';
import { versionlessItems } from './versionless/items.ts';
import { versionlessSteps } from './versionless/places.ts';

/** A config store, a lone domain, and a service that no state holds itself have no `settled`. */
export function restoreOf(service: ManagedService, report: ServiceReport, settled?: SettledService): Restore<Item> {
  const versioned = settled && new VersionRestore(settled);
  return {
    items: [...(versioned?.items ?? []), ...versionlessItems(service, report)],
    needs: (items) => versioned?.needs(changesOf(items, true)) ?? [],
    ends: (items) => versioned?.ends(changesOf(items, true)) ?? [],
    compile(items): Restoring {
      const [inside, outside] = [changesOf(items, true), changesOf(items, false)];
      const version = inside.length > 0 ? versioned?.activated(inside) : undefined;
      return {
        ...version,
        changes: [...inside, ...outside],
        steps: [...(version?.steps ?? []), ...versionlessSteps(service, outside)],
        effect: sentences(version?.effect, outside.length > 0 && AT_ONCE),
        undo: sentences(
          version?.undo,
          outside.length > 0 && 'Undo writes back what no version holds, unless someone has changed it since.',
        ),
        irreversible: items.flatMap(({ irreversible }) => irreversible ?? []),
        warnings: [...(version?.warnings ?? []), ...items.flatMap(({ warning }) => warning ?? [])],
        needsTypedName: version?.needsTypedName || items.some(({ isRemoval }) => isRemoval),
        aheadOfState: aheadOfState(items, service, report),
      };
    },
    draft: versioned && {
      holds: ({ isVersioned = false }) => isVersioned,
      compile: (items) => versioned.drafted(changesOf(items, true)),
    },
  };
}

function changesOf(items: readonly Item[], inVersion: boolean): Change[] {
  return items.filter(({ isVersioned = false }) => isVersioned === inVersion).map(({ change }) => change);
}

/** What is restored against state, and what earlier repairs had set inside an element that comes back. */
function aheadOfState(
  items: readonly Item[],
  service: ManagedService,
  report: ServiceReport,
): Restoring['aheadOfState'] {
  const byResource = groupBy(items, ({ change }) => change.resource ?? '');
  return report.resources.flatMap((resource) => {
    const own = byResource.get(resource.key) ?? [];
    const absorbed = own.filter(({ isAbsorbed }) => isAbsorbed).map(({ change }) => differenceOf(change));
    const inside = own.flatMap(({ change, isAbsorbed }) => (isAbsorbed ? [] : aheadInside(resource, change.path)));
    return [
      ...codeChanges(service.resources, resource, absorbed),
      ...inside.map((ahead) => ({ subject: subjectOf(resource.key, ahead), codeChange: ahead.codeChange })),
    ];
  });
}
