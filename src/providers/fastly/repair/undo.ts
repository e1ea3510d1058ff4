// Takes back the version that a repair activated, and nothing that came after it.

import { formatPath } from '../../../core/diff/difference.ts';
import { type Change, inverseOf } from '../../../core/repair/change.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { quoted } from '../../../core/text/words.ts';
import { type Group, isSameValue, valueAt } from '../../../core/value/value.ts';
import type { Reversal } from '../../kit/repair/driver.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import { sentences } from '../../kit/repair/plan.ts';
import { sentWrites } from '../../kit/write/journal.ts';
import { changedSince } from '../../kit/write/undo.ts';
import { heldBy } from '../kinds/contents.ts';
import { activeVersion, isServing } from '../read/versions.ts';
import { NEVER_SWITCHES_OFF } from './activate.ts';
import { INTENTS } from './intents.ts';
import { EDGE_LAG, type ScannedService, versionFacts } from './settled.ts';
import { activationSteps, newVersionSteps } from './steps.ts';
import { deletesOrDrains, effectOf, emptiedDirectors } from './versioned/effect.ts';
import { isVersioned, titleOf } from './versioned/parts.ts';
import { mainFilesIn, nameClash } from './versioned/prerequisites.ts';
import { brokenUses } from './versioned/references.ts';

export async function reverse(repair: Repair, scanned: ScannedService): Promise<Reversal> {
  const { live, platform, read } = scanned;
  const [sent] = sentWrites(repair, 'activate');
  if (!sent) return {};
  const { version: ours, replaces: earlier } = INTENTS.activate.parse(sent.intent);
  if (earlier === null || repair.plan.switchesOn) return { obstacle: NEVER_SWITCHES_OFF };
  const active = activeVersion(live);
  if (active === undefined || !isServing(live))
    return { obstacle: 'The service is off now, and an undo never switches it on.' };
  if (active === earlier) return {};

  const [before, made, now] = await Promise.all([read(earlier), read(ours), read(active)]);
  const inverse = repair.plan.changes
    .filter(({ path }) => isVersioned(platform, path))
    .map((change) => ({
      ...inverseOf(change),
      from: valueAt(now, ...change.path),
      to: valueAt(before, ...change.path),
    }));
  if (active === ours)
    return {
      ...described(scanned, now, inverse),
      steps: activationSteps(live, earlier),
      confirmLabel: `Activate v${earlier}`,
    };

  const changes = inverse.filter(({ from, to }) => !isSameValue(from, to));
  if (changes.length === 0) return {};
  const conflict =
    sent.certainty !== 'in-doubt'
      ? whyNotInverted(changes, { made, now, before }, earlier)
      : `Whether v${ours} was ever active is unclear, so these values may be someone else's.`;
  if (conflict) return { changes, obstacle: `v${active} was activated after this repair. ${conflict}` };
  const revision = { service: live.id, platform, base: active, content: now, changes, source: earlier };
  return {
    ...described(scanned, now, changes),
    steps: newVersionSteps(scanned, { ...revision, secretsFrom: 'source' }),
    confirmLabel: 'Activate new version',
  };
}

function described(scanned: ScannedService, now: Group, changes: Change[]): Reversal {
  return {
    changes,
    // Its values come from a locked version.
    fromState: [],
    effect: sentences(effectOf(now, changes), 'Everything else stays as it is.'),
    warnings: emptiedDirectors(now, changes).map(
      (director) => `Director ${quoted(director)} is left with no usable backend, so any request sent to it fails.`,
    ),
    needsTypedName: changes.some(deletesOrDrains),
    propagation: EDGE_LAG,
    basis: versionFacts(scanned),
  };
}

function whyNotInverted(
  changes: Change[],
  { before, made, now }: Record<'before' | 'made' | 'now', Group>,
  earlier: number,
): string | undefined {
  const touched = changes.find(({ path, from }) => !isSameValue(from, valueAt(made, ...path)));
  if (touched) return changedSince(formatPath(touched.path));

  const after = withChanges(now, changes);
  const inDeleted = changes.find(({ path }) => path.length > 2 && valueAt(now, ...path.slice(0, 2)) === undefined);
  if (inDeleted) return changedSince(titleOf(inDeleted.path), 'deleted');
  const [broken] = brokenUses(now, after, [before, now]);
  if (broken) return `After an undo, ${titleOf(broken.user)} would use ${titleOf(broken.used)}, which would not exist.`;
  if (mainFilesIn(after).length > 1) return changedSince('which VCL file is the main one');

  const emptied = changes.find(({ path, to }) => heldBy(path[0]) && path.length === 2 && to !== undefined);
  return emptied
    ? `The ${titleOf(emptied.path)} would come back empty in a new version. Only v${earlier} still has the original.`
    : nameClash(after);
}
