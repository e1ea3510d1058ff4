import { formatPath } from '../../../core/diff/difference.ts';
import { type Path, textAt, valueAt } from '../../../core/value/value.ts';
import { CCM_SETTINGS } from '../fields/tables.ts';
import { needsOf, usersOf } from '../tree/needs.ts';
import { isSamePath, type Mend, treeChangeOf } from './sources.ts';

/** The chosen mends and those that they need. It is an obstacle when one of those is not `available`. */
export function withPrerequisites(
  chosen: readonly Mend[],
  available: readonly Mend[],
): { mends: Mend[]; obstacle?: string } {
  const mends = [...chosen];
  const among = (list: readonly Mend[], path: Path): Mend | undefined =>
    list.find((mend) => isSamePath(mend.difference.path, path));
  // The list grows while it is walked, since a prerequisite may have its own.
  for (const mend of mends) {
    for (const { path, because } of prerequisitesOf(mend)) {
      if (among(mends, path)) continue;
      const needed = among(available, path);
      if (!needed)
        return {
          mends,
          obstacle: `${formatPath(path)} would have to go back too, since ${because}. That is held, ignored or not for this repair to change.`,
        };
      mends.push({ ...needed, neededBecause: because });
    }
  }
  // Deleting more than was ticked is left to the operator.
  for (const mend of mends) {
    const change = treeChangeOf(mend);
    const user =
      change && usersOf(change, mend.source.tree().changes).find((other) => !among(mends, other.difference.path));
    if (user)
      return {
        mends,
        obstacle: `${formatPath(mend.difference.path)} cannot be removed while ${formatPath(user.difference.path)} uses it.`,
      };
  }
  return { mends };
}

interface Prerequisite {
  path: Path;
  because: string;
}

function prerequisitesOf(mend: Mend): Prerequisite[] {
  if (mend.difference.path[0] === 'hostnames') return certificateNeeds(mend);
  const change = treeChangeOf(mend);
  const needs = change ? needsOf(change, mend.source.tree().changes) : [];
  return needs.map(({ change: { difference }, because }) => ({ path: difference.path, because }));
}

/** A CCM hostname must have certificates, and no other may have any of CCM's settings. */
function certificateNeeds({ difference: { path }, source }: Mend): Prerequisite[] {
  const [, name = '', field = ''] = path;
  const hostname = valueAt(source.content, 'hostnames', name);
  const isCcm = textAt(hostname, 'cert_provisioning_type') === 'CCM';
  const ofKind = isCcm ? ['ccm_certificates'] : Object.keys(CCM_SETTINGS);
  const isTied = field === 'ccm_certificates' || (isCcm && field in CCM_SETTINGS);
  const needed = field === 'cert_provisioning_type' ? ofKind : isTied ? ['cert_provisioning_type'] : [];
  const because = 'the kind of certificate and its settings must agree';
  return source
    .differences()
    .filter(({ path: other }) => needed.some((one) => isSamePath(other, ['hostnames', name, one])))
    .map((other) => ({ path: other.path, because }));
}
