// A domain repair is asked for and not ticked, so nothing but this keeps it off the paths that something else owns.
import { formatPath } from '../../../core/difference.ts';
import { isUnder } from '../../../core/glob.ts';
import { subjectOf } from '../../../core/report.ts';
import { keysAt, type Path } from '../../../core/value.ts';
import { PROTECTED_DOMAINS } from '../fields/protection.ts';
import { type ArmId, titleOf } from '../ids.ts';
import type { Profile } from '../profile.ts';
import { changesBetween } from './edits.ts';
import { movesBetween } from './planner.ts';
import type { Situation } from './situation.ts';

export function whyLeftAlone(id: ArmId, path: Path, { declared, report }: Situation): 'ignored' | 'held' | undefined {
  const owner = declared.get(id.key)?.owner;
  if (owner?.ignores.some((ignore) => isUnder(path, ignore.path))) return 'ignored';
  return owner && report.held?.includes(subjectOf(owner.key, { path })) ? 'held' : undefined;
}

/** Why the target cannot be written, if it differs from live at an ignored path. */
export function trespassOf(target: Profile, situation: Situation): string | undefined {
  if ([...situation.declared.values()].every(({ owner }) => owner.ignores.length === 0)) return undefined;
  for (const { id, from, to } of movesBetween(situation.live.parts, target)) {
    const paths = to
      ? changesBetween(from?.fields, to.fields).map(({ path }) => path)
      : keysAt(from?.fields, ...PROTECTED_DOMAINS).map((name) => [...PROTECTED_DOMAINS, name]);
    const path = paths.find((one) => whyLeftAlone(id, one, situation) === 'ignored');
    if (path)
      return `It would change ${formatPath(path)} of ${titleOf(id)}, which is ignored: something else owns it. Make that change there first.`;
  }
  return undefined;
}
