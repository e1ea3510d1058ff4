import { subjectOf } from '../../../core/diff/report.ts';
import { isUnder } from '../../../core/value/glob.ts';
import type { Path } from '../../../core/value/value.ts';
import type { ArmId } from '../ids.ts';
import type { Situation } from './situation.ts';

/** For what a domain repair would do on the side, and can as well leave undone. */
export function whyLeftAlone(id: ArmId, path: Path, { declared, report }: Situation): 'ignored' | 'held' | undefined {
  const owner = declared.get(id.key)?.owner;
  if (owner?.ignores.some((ignore) => isUnder(path, ignore.path))) return 'ignored';
  return owner && report.held?.includes(subjectOf(owner.key, { path })) ? 'held' : undefined;
}
