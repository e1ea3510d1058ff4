// Takes a repair back, as far as it got, and never at the cost of what someone changed since.

import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import { type Change, takingBack } from '../../../core/repair/change.ts';
import type { Repair, RepairPlan } from '../../../core/repair/repair.ts';
import type { Step } from '../../../core/repair/step.ts';
import { isSameValue } from '../../../core/value/value.ts';
import { inWords } from '../ids.ts';
import { activeVersion, fallbackVersion, isUnderWay, on } from '../read/activations.ts';
import { type Landing, landingsOf } from './landings.ts';
import { withPrerequisites } from './prerequisites.ts';
import { common, isDrastic, NEVER_OFF, type Setting, type Situation, stagingWarnings, takeovers } from './situation.ts';
import { isSamePath, sourceFor, whyNot } from './sources.ts';
import { activationSteps, draftSteps, rolloutSteps } from './steps.ts';

export type Reversal = { obstacle: string } | Pick<RepairPlan, 'steps' | 'changes' | 'effect' | 'warnings'>;

export function undoPlan(setting: Setting, repair: Repair, reversal: Reversal): RepairPlan {
  const { changes = [], warnings = [] } = 'obstacle' in reversal ? {} : reversal;
  return {
    ...common(setting),
    id: 'undo',
    label: 'Undo',
    problem: repair.plan.title,
    resolves: [],
    title: `Undo: ${repair.plan.title}`,
    confirmLabel: 'Undo',
    steps: [],
    effect: 'Nothing is written.',
    ...reversal,
    changes,
    warnings: [...takeovers(changes), ...warnings],
    needsTypedName: isDrastic(changes),
    undo: 'Undo this in turn, or prepare the repair again.',
  };
}

export async function reverseActivations(situation: Situation, repair: Repair): Promise<Reversal> {
  const { live, standing } = situation;
  const landings = landingsOf(repair, live.activations);
  const served = landings.find(({ network }) => network === standing.network);
  const rival = (served ? on(served.network, live.activations) : live.activations).find(isUnderWay);
  if (rival)
    return { obstacle: `A change to v${rival.version} is under way on ${inWords(rival.network)}. Wait for it to end.` };

  const landing = served ?? landings[0];
  if (!landing) return { obstacle: 'None of its activations took effect, so there is nothing to undo.' };
  const { network, version, replaces } = landing;
  const [where, active] = [inWords(network), activeOn(situation, landing)];
  if (replaces === null) return { obstacle: NEVER_OFF };
  if (active === undefined) return { obstacle: `Someone has deactivated it on ${where} since.` };
  if (active === replaces) return { obstacle: `v${replaces} is back on ${where} already.` };
  if (active !== version)
    return served
      ? inverseOn(situation, { version, replaces, active })
      : { obstacle: `Someone has activated v${active} on ${where} since, and this repair got no further.` };

  // Staging is put back too, unless someone has taken it over.
  const others = landings.filter(
    (other) =>
      other !== landing &&
      other.replaces !== null &&
      activeOn(situation, other) === other.version &&
      !on(other.network, live.activations).some(isUnderWay),
  );
  const isFast = fallbackVersion(network, live, situation.now) === replaces;
  return {
    // Fast fallback is on offer for an hour, which may be over by the time that a later network has its turn.
    steps: [...stepsBack(situation, landing, isFast), ...others.flatMap((other) => stepsBack(situation, other, false))],
    changes: served
      ? await changesBack(situation, { version, replaces })
      : [{ path: [where], from: `v${version}`, to: `v${replaces}` }],
    effect: [
      `v${replaces} replaces v${version} on ${where}, within ${isFast ? 'seconds' : 'minutes'}.`,
      ...others.map((other) => `Then v${other.replaces} returns to ${inWords(other.network)}.`),
      ...(served ? [] : [`Nothing changes on ${inWords(standing.network)}, which the repair never reached.`]),
    ].join(' '),
    warnings: [`v${live.asset.latestVersion} stays the latest version, and that is the one that Terraform reads.`],
  };
}

async function changesBack(
  { live, between, report }: Situation,
  { version, replaces }: Record<'version' | 'replaces', number>,
): Promise<Change[]> {
  const [before, after] = await Promise.all([live.content(replaces), live.content(version)]);
  return between(before, after).map((difference) => takingBack(report.key, difference));
}

function activeOn({ live }: Situation, { network }: Landing): number | undefined {
  return activeVersion(live.asset, network, live.activations);
}

function stepsBack({ live, contacts }: Situation, { network, replaces }: Landing, isFastFallback: boolean): Step[] {
  if (replaces === null) return [];
  return activationSteps({ live, contacts, network, version: replaces, isFastFallback });
}

/** Someone has activated another version since, so only the repair's own values go back, in a new one. */
async function inverseOn(
  situation: Situation,
  { version, replaces, active }: Record<'version' | 'replaces' | 'active', number>,
): Promise<Reversal> {
  const { live, between, report } = situation;
  const [before, after, now] = await Promise.all([live.content(replaces), live.content(version), live.content(active)]);
  // Both are measured from the replaced version, so that their paths agree although rules were renamed or moved.
  const [ours, present] = [between(before, after), between(before, now)];
  const isSame = (a: Difference, b: Difference): boolean =>
    isSamePath(a.path, b.path) && a.kind === b.kind && isSameValue(a.live, b.live);
  const touched =
    present.find(({ path }) => path[0] === 'rule_format') ??
    ours.find((one) => !present.some((other) => isSame(one, other)));
  if (touched) {
    const editor = live.versions.find((candidate) => candidate.version === active)?.updatedByUser;
    return {
      obstacle: `${formatPath(touched.path)} was changed again after this repair. v${active}${editor ? `, last edited by ${editor},` : ''} serves that change, and undoing would wipe it out.`,
    };
  }
  const serving = { ...situation, served: now, active };
  const source = sourceFor(serving, { version: replaces, content: before, isPast: true });
  const mends = ours.map((difference) => ({ difference, source }));
  const blockedReason =
    mends.map((mend) => whyNot(mend, serving)).find(Boolean) ?? withPrerequisites(mends, mends).obstacle;
  if (blockedReason)
    return { obstacle: `v${active} was activated after this repair, so a new version is needed. ${blockedReason}` };
  return {
    steps: [...draftSteps(serving, mends), ...rolloutSteps(serving, mends)],
    changes: ours.map((difference) => takingBack(report.key, difference)),
    effect: `v${active} was activated after this repair, and its other changes stay. Driftline copies it to a new version, takes back only this repair's changes there, and activates that through staging.`,
    warnings: stagingWarnings(situation),
  };
}
