import type { Difference } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import { takingBack } from '../../../core/repair/change.ts';
import { count } from '../../../core/text/words.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import type { Action, Compiled } from '../../kit/repair/driver.ts';
import { RESTORE } from '../../kit/repair/restore.ts';
import { NOT_ACTIVE } from '../findings/index.ts';
import { inWords } from '../ids.ts';
import { fallbackVersion, servedVersions } from '../read/activations.ts';
import { aheadOfState, lossEndedBy, problemOf } from './outcome.ts';
import { type ActiveAsset, basisAndUndo, NEVER_OFF, type SettledAsset, takeovers } from './settled.ts';
import { isContent, isInVersion, sourceFor } from './sources.ts';
import { activationSteps } from './steps.ts';

export function reactivate(settled: SettledAsset): Action[] {
  const { name, report, roles, compared } = settled;
  const { network, served, intended } = roles;
  const outage = report.findings.find(({ rule, path }) => rule === NOT_ACTIVE && path[0] === inWords(network));
  if (!outage || served === undefined) return [];
  const differences = compared?.comparison.differences.filter(isContent) ?? [];
  const comparison = {
    title: `v${served}, which was serving last, has ${count(differences.length, 'difference')} from state`,
    stateLabel: intended ? `State (v${intended})` : 'State',
    liveLabel: `Last served (v${served})`,
    differences,
  };
  return [
    {
      id: 'reactivate',
      label: 'Activate',
      problem: outage.title,
      resolves: [subjectOf(report.key, outage)],
      compile: () => ({
        ...basisAndUndo(settled),
        title: `Activate v${served} of ${name} on ${inWords(network)}`,
        confirmLabel: `Activate v${served}`,
        changes: [{ resource: report.key, path: [inWords(network)], from: 'none', to: `v${served}` }],
        comparison: differences.length > 0 ? comparison : undefined,
        steps: activationSteps(settled, network, served),
        effect: `Akamai serves the hostnames of v${served} again, within minutes. It has served before, so it does not go through staging. If another property has taken over one of its hostnames, this takes it back.`,
        warnings: settled.reach,
        switchesOn: true,
        irreversible: [NEVER_OFF],
      }),
    },
  ];
}

/** A version that this network has served can go straight back. */
export function goBack(settled: ActiveAsset, open: Difference[]): Action[] {
  const { name, live, report, active, now, reach, roles, compared } = settled;
  const [network, good] = [roles.network, compared?.good];
  if (!good || !servedVersions(network, live.activations).includes(good.version)) return [];
  const { changedSince } = good;
  const openAt = new PathIndex(open);
  // The version before an apply differs in what the apply meant, too.
  if (changedSince && (open.length === 0 || !changedSince.filter(isContent).every(({ path }) => openAt.at(path))))
    return [];
  const differences = (changedSince ?? report.differences).filter(isInVersion);
  if (differences.length === 0) return [];
  const source = sourceFor(settled, { ...good, isPast: changedSince !== undefined });
  const sourced = differences.map((difference) => ({ difference, source }));
  const target = `v${good.version}`;
  const compile = (isFastFallback: boolean): Compiled => {
    // Measured between the versions, since they also differ in what is held, ignored or ahead of state.
    const listed = new PathIndex(differences);
    const unlisted = source.differences().filter((one) => isInVersion(one) && !listed.at(one.path));
    const changes = [
      ...differences.map((one) => takingBack(report.key, one)),
      ...unlisted.map((one) => ({ ...takingBack(report.key, one), neededBecause: `${target} returns as a whole` })),
    ];
    const dropped = differences.filter(({ kind }) => kind === 'added').length;
    const alongToo = `This also takes back ${count(unlisted.length, 'listed value')} that had not drifted. Restore rules leaves such values.`;
    const dangers = [
      ...takeovers(changes),
      ...(dropped > 0 ? [`This drops ${count(dropped, 'thing')} that only v${active} has.`] : []),
      ...(unlisted.length > 0 ? [alongToo] : []),
    ];
    return {
      ...basisAndUndo(settled),
      title: `${isFastFallback ? 'Fall back to' : 'Activate'} ${target} of ${name} on ${inWords(network)}`,
      confirmLabel: isFastFallback ? `Fall back to ${target}` : `Activate ${target}`,
      changes,
      fromState: [],
      steps: activationSteps(settled, network, good.version, { isFastFallback }),
      effect: `${target} replaces v${active} as a whole, within ${isFastFallback ? 'seconds' : 'minutes'}. It has served before, so it does not go through staging.`,
      warnings: [
        ...reach,
        `v${live.asset.latestVersion} stays the latest version, and that is the one that Terraform reads.`,
        ...dangers,
      ],
      needsTypedName: dangers.length > 0,
      aheadOfState: aheadOfState(settled, sourced),
    };
  };
  const offer = {
    problem: problemOf(report, sourced),
    resolves: [...lossEndedBy(report, sourced), ...differences.map((one) => subjectOf(report.key, one))],
    group: RESTORE,
  };
  const fallback = { ...offer, id: 'fast-fallback', label: 'Fast fallback', compile: () => compile(true) };
  return [
    ...(fallbackVersion(network, live, now) === good.version ? [fallback] : []),
    { ...offer, id: 'activate-good', label: `Activate ${target}`, compile: () => compile(false) },
  ];
}
