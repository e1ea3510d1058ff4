// Takes a repair back, as far as it got, and never at the cost of what someone changed since.

import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import { type Change, inverseOf, takingBack } from '../../../core/repair/change.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import type { Step } from '../../../core/repair/step.ts';
import { isSameValue, valueAt } from '../../../core/value/value.ts';
import type { Reversal } from '../../kit/repair/driver.ts';
import { sentWrites } from '../../kit/write/journal.ts';
import { changedSince } from '../../kit/write/undo.ts';
import { inWords } from '../ids.ts';
import { activeVersion, fallbackVersion, isUnderWay, on, tookEffect } from '../read/activations.ts';
import type { RepairReader } from '../read/asset-reader.ts';
import { activationsFor } from './activation-ops.ts';
import { whyErasing, whyUnsendable } from './bucket-entries.ts';
import { bucketNow, firstUnlike } from './bucket-ops.ts';
import { INTENTS, type IntentOf } from './intents.ts';
import { whyIncomplete } from './prerequisites.ts';
import {
  type AssetContext,
  factsOf,
  isDrastic,
  NEVER_OFF,
  type SettledAsset,
  stagingWarnings,
  takeovers,
} from './settled.ts';
import { isSamePath, sourceFor, whyNot } from './sources.ts';
import { activationSteps, bucketEffect, bucketSteps, draftSteps, rolloutSteps } from './steps.ts';

type Sent = IntentOf<'activate'>;

/** `settled` is absent when no state holds the rules. */
export async function reverse(
  repair: Repair,
  assetContext: AssetContext,
  settled: SettledAsset | undefined,
  context: RepairReader,
): Promise<Reversal> {
  const [toBucket] = sentWrites(repair, 'change-bucket').map(({ intent }) => INTENTS['change-bucket'].parse(intent));
  const activations = sentWrites(repair, 'activate').map(({ intent }) => INTENTS.activate.parse(intent));
  const reversal = await (toBucket
    ? reverseBucket(assetContext, toBucket, context)
    : reverseActivations(settled, activations));
  const { changes = [], warnings = [] } = reversal;
  return {
    ...reversal,
    warnings: [
      ...(assetContext.reach && reversal.steps ? [assetContext.reach] : []),
      ...takeovers(changes),
      ...warnings,
    ],
    // Its values come from frozen versions.
    fromState: [],
    needsTypedName: isDrastic(changes),
    basis: factsOf(assetContext.live),
  };
}

async function reverseBucket(
  assetContext: AssetContext,
  sent: IntentOf<'change-bucket'>,
  { client, mask }: RepairReader,
): Promise<Reversal> {
  const { network, entries } = sent;
  const isBusy = (await client.bucketChanges(sent)).some(isUnderWay) || assetContext.live.activations.some(isUnderWay);
  if (isBusy) return { obstacle: 'An activation of the property or its hostnames is under way. Wait for it to end.' };
  const { bucket, unknownSettings } = await bucketNow(client, sent, mask);
  if (!firstUnlike('from', entries.changes, bucket)) return {};
  const touched = firstUnlike('to', entries.changes, bucket);
  if (touched) return { obstacle: changedSince(formatPath(touched.path)) };
  const changes = entries.changes.map(inverseOf);
  const lack = whyErasing(changes, unknownSettings) ?? whyUnsendable(changes, (path) => valueAt(bucket, ...path));
  if (lack) return { obstacle: `${lack} Change it back in Control Center.` };
  return { changes, steps: bucketSteps(assetContext, network, changes), effect: bucketEffect(network) };
}

async function reverseActivations(settled: SettledAsset | undefined, sent: Sent[]): Promise<Reversal> {
  if (sent.length === 0) return {};
  if (!settled) return { obstacle: 'No state holds its rules any more, so this repair cannot be undone.' };
  const { live, roles } = settled;
  const effective = sent.filter((intent) => activationsFor(intent, live.activations).some(tookEffect));
  const served = effective.find(({ network }) => network === roles.network);
  const rival = (served ? on(served.network, live.activations) : live.activations).find(isUnderWay);
  if (rival)
    return { obstacle: `A change to v${rival.version} is under way on ${inWords(rival.network)}. Wait for it to end.` };

  const furthest = served ?? effective[0];
  if (!furthest) return {};
  const { network, version, replaces } = furthest;
  const [where, active] = [inWords(network), activeOn(settled, furthest)];
  if (replaces === null) return { obstacle: NEVER_OFF };
  if (active === undefined) return { obstacle: `Someone has deactivated it on ${where} since.` };
  if (active === replaces) return { obstacle: `v${replaces} is back on ${where} already.` };
  if (active !== version)
    return served
      ? inverseOn(settled, { version, replaces, active })
      : { obstacle: `Someone has activated v${active} on ${where} since, and this repair got no further.` };

  // Staging is put back too, unless someone has taken it over.
  const others = effective.filter(
    (other) =>
      other !== furthest &&
      other.replaces !== null &&
      activeOn(settled, other) === other.version &&
      !on(other.network, live.activations).some(isUnderWay),
  );
  const isFast = fallbackVersion(network, live, settled.now) === replaces;
  return {
    // Fast fallback is on offer for an hour, which may be over by the time that a later network has its turn.
    steps: [...stepsBack(settled, furthest, isFast), ...others.flatMap((other) => stepsBack(settled, other, false))],
    changes: served
      ? await changesBack(settled, { version, replaces })
      : [{ path: [where], from: `v${version}`, to: `v${replaces}` }],
    effect: [
      `v${replaces} replaces v${version} on ${where}, within ${isFast ? 'seconds' : 'minutes'}.`,
      ...others.map((other) => `Then v${other.replaces} returns to ${inWords(other.network)}.`),
      ...(served ? [] : [`Nothing changes on ${inWords(roles.network)}, which the repair never reached.`]),
    ].join(' '),
    warnings: [`v${live.asset.latestVersion} stays the latest version, and that is the one that Terraform reads.`],
  };
}

async function changesBack(
  { live, between, report }: SettledAsset,
  { version, replaces }: Record<'version' | 'replaces', number>,
): Promise<Change[]> {
  const [before, after] = await Promise.all([live.content(replaces), live.content(version)]);
  return between(before, after).map((difference) => takingBack(report.key, difference));
}

function activeOn({ live }: SettledAsset, { network }: Sent): number | undefined {
  return activeVersion(live.asset, network, live.activations);
}

function stepsBack({ live, contacts }: SettledAsset, { network, replaces }: Sent, isFastFallback: boolean): Step[] {
  if (replaces === null) return [];
  return activationSteps({ live, contacts, network, version: replaces, isFastFallback });
}

/** Someone has activated another version since, so only the repair's own values go back, in a new one. */
async function inverseOn(
  settled: SettledAsset,
  { version, replaces, active }: Record<'version' | 'replaces' | 'active', number>,
): Promise<Reversal> {
  const { live, between, report } = settled;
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
    const where = `v${active}${editor ? `, last edited by ${editor},` : ''} serves that change.`;
    return { obstacle: `${changedSince(formatPath(touched.path))} ${where}` };
  }
  const serving = { ...settled, served: now, active };
  const source = sourceFor(serving, { version: replaces, content: before, isPast: true });
  const sourced = ours.map((difference) => ({ difference, source }));
  const blockedReason =
    sourced.map((entry) => whyNot(entry, serving)).find(Boolean) ?? whyIncomplete(report.key, sourced);
  if (blockedReason)
    return { obstacle: `v${active} was activated after this repair, so a new version is needed. ${blockedReason}` };
  return {
    steps: [...draftSteps(serving, sourced), ...rolloutSteps(serving, sourced)],
    changes: ours.map((difference) => takingBack(report.key, difference)),
    effect: `v${active} was activated after this repair, and its other changes stay. Driftline copies it to a new version, takes back only this repair's changes there, and activates that through staging.`,
    warnings: stagingWarnings(settled),
  };
}
