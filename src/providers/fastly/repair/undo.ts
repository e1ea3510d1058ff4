import type { Repair } from '../../../core/repair/repair.ts';
import { sentWrites } from '../../kit/write/journal.ts';
import { combined, type Reversal } from '../../kit/write/undo.ts';
import { reverseEdits, sentEdits } from '../../kit/write/versionless/undo.ts';
import type { Read } from './index.ts';
import { reverseVersion } from './versioned/undo.ts';
import { servicePlace } from './versionless/places.ts';
import { TARGETS } from './versionless/targets/index.ts';

export async function reverse(repair: Repair, read: Read): Promise<Reversal> {
  const renames = sentWrites(repair, 'rename').map(({ certainty }) => ({
    place: servicePlace(repair.service.id),
    changes: repair.plan.changes,
    certainty,
  }));
  const [version, versionless] = await Promise.all([
    read.history ? reverseVersion(repair, read.history) : {},
    reverseEdits(TARGETS, [...renames, ...sentEdits(repair)], read),
  ]);
  return combined(version, versionless);
}
