import { formatPath } from '../../../core/diff/difference.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import { textAt, valueAt } from '../../../core/value/value.ts';
import type { Need } from '../../kit/repair/driver.ts';
import { withPrerequisites } from '../../kit/repair/prerequisites.ts';
import { CCM_SETTINGS } from '../fields/tables.ts';
import type { Prerequisite } from './changed-tree.ts';
import { type Item, itemOf, type SourcedDifference } from './sources.ts';

export function needsOf(resource: string, sourced: readonly SourcedDifference[]): Need<Item>[] {
  return sourced
    .flatMap((entry) => {
      const { path } = entry.difference;
      return path[0] === 'hostnames' ? certificateNeeds(entry) : entry.source.tree().needsOf(path);
    })
    .map(({ path, because }) => ({ options: [{ resource, path }], because }));
}

/** Deleting more than was ticked is left to the operator. */
export function whyStillUsed(sourced: readonly SourcedDifference[]): string | undefined {
  const undone = new PathIndex(sourced.map(({ difference }) => difference));
  for (const { difference, source } of sourced) {
    const user = source
      .tree()
      .usersOf(difference.path)
      .find((path) => !undone.at(path));
    if (user) return `${formatPath(difference.path)} cannot be removed while ${formatPath(user)} uses it.`;
  }
  return undefined;
}

/** Why just these cannot be undone, with nothing coming along. */
export function whyIncomplete(resource: string, sourced: readonly SourcedDifference[]): string | undefined {
  const items = sourced.map((entry) => itemOf(resource, entry));
  const { obstacle } = withPrerequisites(items, { items, needs: () => needsOf(resource, sourced) }, () => undefined);
  return obstacle ?? whyStillUsed(sourced);
}

/** A CCM hostname must have certificates, and no other may have any of CCM's settings. */
function certificateNeeds({ difference: { path }, source }: SourcedDifference): Prerequisite[] {
  const [, name = '', field = ''] = path;
  const hostname = valueAt(source.content, 'hostnames', name);
  const isCcm = textAt(hostname, 'cert_provisioning_type') === 'CCM';
  const ofKind = isCcm ? ['ccm_certificates'] : Object.keys(CCM_SETTINGS);
  const isTied = field === 'ccm_certificates' || (isCcm && field in CCM_SETTINGS);
  const needed = field === 'cert_provisioning_type' ? ofKind : isTied ? ['cert_provisioning_type'] : [];
  const because = 'the kind of certificate and its settings must agree';
  return needed
    .map((one) => ({ path: ['hostnames', name, one], because }))
    .filter((one) => source.index().at(one.path));
}
