import type { Difference } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/report.ts';
import { takingBack } from '../../../core/repair/change.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { count } from '../../../core/text/words.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import { NOT_ACTIVE } from '../findings/index.ts';
import { inWords } from '../ids.ts';
import { fallbackVersion, servedVersions } from '../read/activations.ts';
import { outcomeOf } from './outcome.ts';
import { type Active, common, NEVER_OFF, type Situation, takeovers } from './situation.ts';
import { isContent, isInVersion, isSamePath, sourceFor } from './sources.ts';
import { activationSteps } from './steps.ts';

export function reactivate(situation: Situation): RepairPlan[] {
  const {
    name,
    live,
    contacts,
    report,
    standing: { network, served, intended },
  } = situation;
  const outage = report.findings.find(({ rule, path }) => rule === NOT_ACTIVE && path[0] === inWords(network));
  if (!outage || served === undefined) return [];
  const differences = situation.differences.filter(isContent);
  const comparison = {
    title: `v${served}, which was serving last, has ${count(differences.length, 'difference')} from state`,
    stateLabel: intended ? `State (v${intended})` : 'State',
    liveLabel: `Last served (v${served})`,
    differences,
  };
  return [
    {
      ...common(situation),
      id: 'reactivate',
      label: 'Activate',
      problem: outage.title,
      resolves: [subjectOf(report.key, outage)],
      title: `Activate v${served} of ${name} on ${inWords(network)}`,
      confirmLabel: `Activate v${served}`,
      changes: [{ resource: report.key, path: [inWords(network)], from: 'none', to: `v${served}` }],
      comparison: differences.length > 0 ? comparison : undefined,
      steps: activationSteps({ live, contacts, network, version: served }),
      effect: `Akamai serves the hostnames of v${served} again, within minutes. It has served before, so it does not go through staging. If another property has taken over one of its hostnames, this takes it back.`,
      switchesOn: true,
      irreversible: [NEVER_OFF],
    },
  ];
}

/** A version that this network has served can go straight back. */
export function goBack(situation: Active, open: Difference[]): RepairPlan[] {
  const {
    name,
    live,
    contacts,
    report,
    good,
    active,
    now,
    standing: { network },
  } = situation;
  if (!good || !servedVersions(network, live.activations).includes(good.version)) return [];
  const isPast = good.againstState !== undefined;
  const isOpen = ({ path }: Difference): boolean => open.some((one) => isSamePath(one.path, path));
  // The version before an apply differs in what the apply meant, too.
  if (isPast && (open.length === 0 || !good.differences.filter(isContent).every(isOpen))) return [];
  const differences = (isPast ? good.differences : report.differences).filter(isInVersion);
  if (differences.length === 0) return [];
  const source = sourceFor(situation, { version: good.version, content: good.content, isPast });
  const outcome = outcomeOf(
    situation,
    differences.map((difference) => ({ difference, source })),
  );
  // Measured between the versions, since they also differ in what is held, ignored or ahead of state.
  const listed = new PathIndex(differences);
  const unlisted = source.differences().filter((one) => isInVersion(one) && !listed.at(one.path));
  const changes = [
    ...outcome.changes,
    ...unlisted.map((one) => ({
      ...takingBack(report.key, one),
      neededBecause: `v${good.version} returns as a whole`,
    })),
  ];
  const dropped = differences.filter(({ kind }) => kind === 'added').length;
  const taken = takeovers(changes);
  const alongToo = `This also takes back ${count(unlisted.length, 'listed value')} that had not drifted. Restore rules leaves such values.`;
  const plan = (isFastFallback: boolean): RepairPlan => ({
    ...common(situation),
    ...outcome,
    id: isFastFallback ? 'fast-fallback' : 'activate-good',
    label: isFastFallback ? 'Fast fallback' : `Activate v${good.version}`,
    title: `${isFastFallback ? 'Fall back to' : 'Activate'} v${good.version} of ${name} on ${inWords(network)}`,
    confirmLabel: isFastFallback ? `Fall back to v${good.version}` : `Activate v${good.version}`,
    changes,
    steps: activationSteps({ live, contacts, network, version: good.version, isFastFallback }),
    effect: `v${good.version} replaces v${active} as a whole, within ${isFastFallback ? 'seconds' : 'minutes'}. It has served before, so it does not go through staging.`,
    warnings: [
      `v${live.asset.latestVersion} stays the latest version, and that is the one that Terraform reads.`,
      ...taken,
      ...(dropped > 0 ? [`This drops ${count(dropped, 'thing')} that only v${active} has.`] : []),
      ...(unlisted.length > 0 ? [alongToo] : []),
    ],
    needsTypedName: dropped > 0 || unlisted.length > 0 || taken.length > 0,
  });
  return [...(fallbackVersion(network, live, now) === good.version ? [plan(true)] : []), plan(false)];
}
