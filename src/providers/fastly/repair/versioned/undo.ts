// Takes back the version that a repair activated, and nothing that came after it.

import { formatPath } from '../../../../core/diff/difference.ts';
import { type Change, inverseOf } from '../../../../core/repair/change.ts';
import type { Repair } from '../../../../core/repair/repair.ts';
import { resolveIntent, type Step } from '../../../../core/repair/step.ts';
import { quoted } from '../../../../core/text/words.ts';
import { type Group, isSameValue, keysAt, valueAt } from '../../../../core/value/value.ts';
import type { Service } from '../../api/schemas.ts';
import type { Platform } from '../../fields/service.ts';
import { activeVersion, isServing, type Recorded } from '../../read/versions.ts';
import { NEVER_SWITCHES_OFF } from '../activate.ts';
import { FastlyIntent } from '../intents.ts';
import { activationSteps, newVersionSteps } from '../steps.ts';
import { effectOf, emptiedDirectors } from './effect.ts';
import { CONTENTS } from './items.ts';
import { isVersioned, titleOf } from './parts.ts';
import { nameClash } from './prerequisites.ts';
import { brokenUses } from './references.ts';
import { withChanges } from './values.ts';

export interface VersionHistory {
  live: Service;
  platform: Platform;
  recorded: Recorded;
  /** A whole version, masked. */
  read(version: number): Promise<Group>;
}

export interface VersionUndo {
  changes: Change[];
  steps: Step[];
  confirmLabel?: string;
  effect?: string;
  warnings?: string[];
  obstacle?: string;
}

interface Activation {
  ours: number;
  earlier: number | null;
  isCertain: boolean;
}

const NOTHING: VersionUndo = { changes: [], steps: [] };

export async function planVersionUndo(repair: Repair, history: VersionHistory): Promise<VersionUndo> {
  const { live, platform, read } = history;
  const activation = activationIn(repair);
  if (!activation) return NOTHING;
  const { ours, earlier, isCertain } = activation;
  if (earlier === null || repair.plan.switchesOn) return { ...NOTHING, obstacle: NEVER_SWITCHES_OFF };
  const active = activeVersion(live);
  if (active === undefined || !isServing(live))
    return { ...NOTHING, obstacle: 'The service is off now, and an undo never switches it on.' };
  if (active === earlier) return NOTHING;

  const [before, made, now] = await Promise.all([read(earlier), read(ours), read(active)]);
  const inverse = repair.plan.changes
    .filter(({ path }) => isVersioned(platform, path))
    .map((change) => ({
      ...inverseOf(change),
      from: valueAt(now, ...change.path),
      to: valueAt(before, ...change.path),
    }));
  if (active === ours)
    return { ...described(now, inverse), steps: activationSteps(live, earlier), confirmLabel: `Activate v${earlier}` };

  const changes = inverse.filter(({ from, to }) => !isSameValue(from, to));
  if (changes.length === 0) return NOTHING;
  const conflict = isCertain
    ? whyNotInverted(changes, { made, now, before }, earlier)
    : `Whether v${ours} was ever active is unclear, so these values may be someone else's.`;
  if (conflict) return { changes, steps: [], obstacle: `v${active} was activated after this repair. ${conflict}` };
  const revision = { service: live.id, platform, base: active, content: now, changes, source: earlier };
  return {
    ...described(now, changes),
    steps: newVersionSteps(history, { ...revision, secretsFrom: 'source' }),
    confirmLabel: 'Activate new version',
  };
}

/** The activation that the journal shows to have been sent, if one was. */
function activationIn({ plan, journal }: Repair): Activation | undefined {
  const step = plan.steps.find(({ intent }) => intent.op === 'activate');
  const status = journal.find((record) => record.step === step?.id)?.status ?? '';
  if (!step || !['started', 'unclear', 'done'].includes(status)) return undefined;
  const intent = FastlyIntent.parse(resolveIntent(step.intent, journal));
  return intent.op === 'activate'
    ? { ours: intent.version, earlier: intent.replaces, isCertain: status === 'done' }
    : undefined;
}

function described(now: Group, changes: Change[]): Pick<VersionUndo, 'changes' | 'effect' | 'warnings'> {
  const warnings = emptiedDirectors(now, changes).map(
    (director) => `Director ${quoted(director)} is left with no usable backend, so any request sent to it fails.`,
  );
  return { changes, effect: effectOf(now, changes), warnings };
}

function whyNotInverted(
  changes: Change[],
  { before, made, now }: Record<'before' | 'made' | 'now', Group>,
  earlier: number,
): string | undefined {
  const touched = changes.find(({ path, from }) => !isSameValue(from, valueAt(made, ...path)));
  if (touched) return `It changed ${formatPath(touched.path)} again, and an undo would wipe that out.`;

  const after = withChanges(now, changes);
  const orphan = changes.find(({ path }) => path.length > 2 && valueAt(now, ...path.slice(0, 2)) === undefined);
  if (orphan) return `It deleted ${titleOf(orphan.path)}, which an undo would change.`;
  const [broken] = brokenUses(now, after, [before, now]);
  if (broken) return `After an undo, ${titleOf(broken.user)} would use ${titleOf(broken.used)}, which would not exist.`;
  const mains = keysAt(after, 'vcl').filter((name) => valueAt(after, 'vcl', name, 'main') === true);
  if (mains.length > 1) return 'It made another VCL file the main one, and an undo would wipe that out.';

  const emptied = changes.find(({ path, to }) => CONTENTS.has(path[0] ?? '') && path.length === 2 && to !== undefined);
  return emptied
    ? `The ${titleOf(emptied.path)} would come back empty in a new version. Only v${earlier} still has the original.`
    : nameClash(after);
}
