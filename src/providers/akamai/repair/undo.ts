// Takes a repair back, as far as it got, and never at the cost of what someone changed since.

import { isSameList } from '../../../core/collections.ts';
import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import { type Change, inverseOf, takingBack } from '../../../core/repair/change.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import { isSameValue, valueAt } from '../../../core/value/value.ts';
import type { Reversal } from '../../kit/repair/driver.ts';
import { sentWrites } from '../../kit/write/journal.ts';
import { changedSince } from '../../kit/write/undo.ts';
import { inWords } from '../ids.ts';
import { activeVersion, fallbackVersion, isUnderWay, tookEffect, underWayOn } from '../read/activations.ts';
import { activationsFor } from './activation-ops.ts';
import { whyErasing, whyUnsendable } from './bucket-entries.ts';
import { bucketNow, firstUnlike } from './bucket-ops.ts';
import { INTENTS, type IntentOf } from './intents.ts';
import { whyIncomplete } from './prerequisites.ts';
import { factsOf, NEVER_OFF, type ReadAsset, type SettledAsset, stagingWarnings, takeovers } from './settled.ts';
import { sourceFor, whyNot } from './sources.ts';
import { activationSteps, bucketEffect, bucketSteps, draftSteps, rolloutSteps } from './steps.ts';

/** `settled` is absent when no state holds the rules. */
export async function reverse(repair: Repair, read: ReadAsset, settled: SettledAsset | undefined): Promise<Reversal> {
  const [toBucket] = sentWrites(repair, 'change-bucket').map(({ intent }) => INTENTS['change-bucket'].parse(intent));
  const activations = sentWrites(repair, 'activate').map(({ intent }) => INTENTS.activate.parse(intent));
  const reversal = await (toBucket ? reverseBucket(read, toBucket) : reverseActivations(settled, activations));
  const { changes = [], warnings = [] } = reversal;
  const taken = takeovers(changes);
  return {
    ...reversal,
    warnings: [...(reversal.steps ? read.reach : []), ...taken, ...warnings],
    // Its values come from frozen versions.
    fromState: [],
    needsTypedName: taken.length > 0,
    basis: factsOf(read.live),
  };
}

async function reverseBucket(read: ReadAsset, sent: IntentOf<'change-bucket'>): Promise<Reversal> {
  const { client, mask } = read;
  const { network, entries } = sent;
  const isBusy = (await client.bucketChanges(sent)).some(isUnderWay) || read.live.activations.some(isUnderWay);
  if (isBusy) return { obstacle: 'An activation of the property or its hostnames is under way. Wait for it to end.' };
  const { bucket, unknownSettings } = await bucketNow(client, sent, mask);
  if (!firstUnlike('from', entries.changes, bucket)) return {};
  const touched = firstUnlike('to', entries.changes, bucket);
  if (touched) return { obstacle: changedSince(formatPath(touched.path)) };
  const changes = entries.changes.map(inverseOf);
  const lack = whyErasing(changes, unknownSettings) ?? whyUnsendable(changes, (path) => valueAt(bucket, ...path));
  if (lack) return { obstacle: `${lack} Change it back in Control Center.` };
  return { changes, steps: bucketSteps(read, network, changes), effect: bucketEffect(network) };
}

async function reverseActivations(settled: SettledAsset | undefined, sent: IntentOf<'activate'>[]): Promise<Reversal> {
  if (sent.length === 0) return {};
  if (!settled) return { obstacle: 'No state holds its rules any more, so this repair cannot be undone.' };
  const { live, roles } = settled;
  const effective = sent.filter((intent) => activationsFor(intent, live.activations).some(tookEffect));
  const served = effective.find(({ network }) => network === roles.network);
  const rival = served ? underWayOn(served.network, live) : live.activations.find(isUnderWay);
  if (rival)
    return { obstacle: `A change to v${rival.version} is under way on ${inWords(rival.network)}. Wait for it to end.` };

  const furthest = served ?? effective[0];
  if (!furthest) return {};
  const { network, version, replaces } = furthest;
  const [where, active] = [inWords(network), activeVersion(network, live)];
  if (replaces === null) return { obstacle: NEVER_OFF };
  if (active === undefined) return { obstacle: `Someone has deactivated it on ${where} since.` };
  if (active === replaces) return { obstacle: `v${replaces} is back on ${where} already.` };
  if (active !== version)
    return served
      ? inverseOn(settled, version, replaces, active)
      : { obstacle: `Someone has activated v${active} on ${where} since, and this repair got no further.` };

  // Staging is put back too, unless someone has taken it over.
  const others = effective.flatMap(({ network: other, version: ours, replaces: back }) =>
    other !== network && back !== null && activeVersion(other, live) === ours && !underWayOn(other, live)
      ? { other, back }
      : [],
  );
  const isFast = fallbackVersion(network, live, settled.now) === replaces;
  return {
    // Fast fallback is on offer for an hour, which may be over by the time that a later network has its turn.
    steps: [
      ...activationSteps(settled, network, replaces, { isFastFallback: isFast }),
      ...others.flatMap(({ other, back }) => activationSteps(settled, other, back)),
    ],
    changes: served
      ? await changesBack(settled, version, replaces)
      : [{ path: [where], from: `v${version}`, to: `v${replaces}` }],
    effect: [
      `v${replaces} replaces v${version} on ${where}, within ${isFast ? 'seconds' : 'minutes'}.`,
      ...others.map(({ other, back }) => `Then v${back} returns to ${inWords(other)}.`),
      ...(served ? [] : [`Nothing changes on ${inWords(roles.network)}, which the repair never reached.`]),
    ].join(' '),
    warnings: [`v${live.asset.latestVersion} stays the latest version, and that is the one that Terraform reads.`],
  };
}

async function changesBack({ live, between, report }: SettledAsset, from: number, to: number): Promise<Change[]> {
  const [before, after] = await Promise.all([live.content(to), live.content(from)]);
  return between(before, after).map((difference) => takingBack(report.key, difference));
}

/** Someone has activated another version since, so only the repair's own values go back, in a new one. */
async function inverseOn(settled: SettledAsset, version: number, replaces: number, active: number): Promise<Reversal> {
  const { live, between, report } = settled;
  const [before, after, now] = await Promise.all([live.content(replaces), live.content(version), live.content(active)]);
  // Both are measured from the replaced version, so that their paths agree although rules were renamed or moved.
  const [ours, present] = [between(before, after), new PathIndex(between(before, now))];
  const isInForce = ({ path, kind, live: value }: Difference): boolean =>
    present
      .overlapping(path)
      .some((one) => isSameList(one.path, path) && one.kind === kind && isSameValue(one.live, value));
  const touched = present.at(['rule_format']) ?? ours.find((one) => !isInForce(one));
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
