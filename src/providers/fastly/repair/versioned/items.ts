// Each difference in what a version holds, as something that can be ticked, or with why it cannot.

import { withAhead } from '../../../../core/diff/ahead.ts';
import type { Difference } from '../../../../core/diff/difference.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import { PathIndex } from '../../../../core/value/path-index.ts';
import { isSameValue, isSecret, membersOf, type Value, valueAt } from '../../../../core/value/value.ts';
import type { Restorable } from '../../../kit/repair/driver.ts';
import { isSha1 } from '../../fields/quirks.ts';
import { heldBy } from '../../kinds/contents.ts';
import { activeVersion, isServing } from '../../read/versions.ts';
import type { SettledService } from '../settled.ts';
import { IMAGE_SETTINGS, isVersioned, titleOf } from './parts.ts';

export function versionedItems(settled: SettledService): Restorable[] {
  const { report, platform, content, recorded, compared } = settled;
  // State then describes a version that may never have been released.
  const isUnreleased = recorded.pending !== undefined && recorded.pending !== compared;
  const [absorbed, open] = [new Set(report.absorbed), new PathIndex(report.differences)];
  const blockedReason = whyNoVersion(settled);
  return [...report.differences, ...report.absorbed.filter((one) => !open.at(one.path) && isStillOpen(one, settled))]
    .filter(({ path }) => isVersioned(platform, path))
    .map((difference) => {
      const { path, live } = difference;
      const state = withAhead(difference.state, path, report);
      const isAbsorbed = absorbed.has(difference);
      const comesBackEmpty = heldBy(path[0]) !== undefined && path.length === 2;
      const from = isAbsorbed ? valueAt(content, ...path) : live;
      return {
        subject: subjectOf(report.key, difference),
        change: { resource: report.key, path, from, to: state },
        blockedReason: whyNot({ ...difference, state }) ?? blockedReason,
        isAbsorbed,
        needsChoosing: dropsHeader(difference) || comesBackEmpty || isUnreleased,
      };
    });
}

/** A health check's headers differ as a whole once one is secret, and live may have one that state lacks. */
function dropsHeader({ path, state, live }: Difference): boolean {
  if (path.at(-1) !== 'headers') return false;
  const names = (headers: Value | undefined): string[] => membersOf(headers).map((header) => header.replace(/:.*/, ''));
  const inState = new Set(names(state));
  return names(live).some((name) => !inState.has(name));
}

/** An absorbed difference is remembered, and a later change can have overtaken it. */
function isStillOpen({ path, state }: Difference, { content }: SettledService): boolean {
  const lacksElement = path.length > 2 && valueAt(content, ...path.slice(0, 2)) === undefined;
  return !lacksElement && !isSameValue(valueAt(content, ...path), state);
}

function whyNoVersion({ live, compared, content }: SettledService): string | undefined {
  if (!isServing(live)) return 'The service is off, and a restore never switches it on. Activate it first.';
  if (compared !== activeVersion(live))
    return `This is in v${compared}, which waits to be activated (activate = false). No repair touches that version. An apply restores it.`;
  return content ? undefined : 'The active version could not be read. Refresh, and try again.';
}

function whyNot({ path, state }: Difference): string | undefined {
  const [block = '', name, field] = path;
  const contents = heldBy(block);
  if (block === 'package')
    return "State has only the Compute package's hash. Deploy the package again, or activate an earlier version in Fastly's console.";
  if (contents && (field?.endsWith('_id') || field === 'write_only'))
    return `The ${titleOf([block, name])} was deleted and made again, so it has a new id and lost its ${contents}. Fastly chooses ids, so the old one cannot be put back. An apply refills what state manages, and a version from before still has the original.`;
  if (block === IMAGE_SETTINGS && name === undefined)
    return "The image optimizer's settings exist only while the product is on. Switch it on first.";
  if (block === 'director' && isSecret(field === 'backends' ? state : valueAt(state, 'backends')))
    return "The director's members are marked as secret, so Driftline cannot name them. An apply restores them.";
  if ((block === 'vcl' || block === 'snippet') && isSha1(field === 'content' ? state : valueAt(state, 'content')))
    return 'The provider that wrote the state recorded only a hash of this VCL. An apply restores it.';
  return undefined;
}
