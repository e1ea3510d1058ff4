// Why a difference cannot be put back, and what to do instead.

import { once } from '../../../core/collections.ts';
import { formatPath } from '../../../core/diff/difference.ts';
import { subjectAt } from '../../../core/diff/hostnames.ts';
import type { ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { hasUnreadable, type Path } from '../../../core/value/value.ts';
import type { Repairable, Restorable } from './driver.ts';
import type { Reasons } from './off-limits.ts';

/** A masked value is never written, so what comes from state can be restored only while state can reveal it. */
export function withSecretsChecked(repairable: Repairable, resources: readonly Resource[]): Repairable {
  const inState = once(() => new Set(resources.flatMap(({ fields }) => digestsIn(fields))));
  const checked = (item: Restorable): Restorable => {
    if (item.blockedReason || item.isFromVersion) return item;
    const { path, to } = item.change;
    const lack = hasUnreadable(to)
      ? 'a value that Driftline cannot open'
      : digestsIn(to).some((digest) => !inState().has(digest)) &&
        'a secret that state no longer has, and Driftline keeps none';
    if (!lack) return item;
    return { ...item, blockedReason: `Restoring ${formatPath(path) || 'it'} takes ${lack}. An apply restores it.` };
  };
  const restores = repairable.restores.map((restore) => ({ ...restore, items: restore.items.map(checked) }));
  return { ...repairable, restores };
}

export function unrepairableIn({ restores, whyNoItem }: Repairable, report: ServiceReport): Reasons {
  const items = new Map(restores.flatMap(({ items }) => items.map((item) => [item.subject, item] as const)));
  return report.resources.flatMap((resource) =>
    openPaths(resource).flatMap((path) => {
      const subject = subjectAt({ resource: resource.key, path });
      const item = items.get(subject);
      const reason = item ? item.blockedReason : whyNoItem?.(resource, path);
      return reason ? [{ subject, reason }] : [];
    }),
  );
}

/** Where it differs, or did before state absorbed that. An empty path says that it is missing. */
export function openPaths({ status, differences, absorbed, accepted }: ResourceReport): Path[] {
  const isMissed = status === 'missing' && !accepted.some(({ rule }) => rule === 'resource-missing');
  return [...(isMissed ? [[]] : []), ...[...differences, ...absorbed].map(({ path }) => path)];
}
