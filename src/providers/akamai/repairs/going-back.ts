import type { RepairPlan } from '../../../core/repair.ts';
import { subjectOf } from '../../../core/report.ts';
import { count } from '../../../core/words.ts';
import { fallbackVersion, servedVersions } from '../activations.ts';
import { NOT_ACTIVE } from '../findings.ts';
import { inWords } from '../ids.ts';
import { changeFor, common, NEVER_OFF, outcomeOf, type Restorable, type Situation, takeovers } from './situation.ts';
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
  const differences = report.differences.filter(({ path }) => path[0] === 'rules' || path[0] === 'hostnames');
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
export function goBack(restorable: Restorable): RepairPlan[] {
  const {
    name,
    live,
    contacts,
    report,
    good,
    active,
    differences,
    now,
    standing: { network },
  } = restorable;
  if (!servedVersions(network, live.activations).includes(good.version)) return [];
  const dropped = differences.filter(({ kind }) => kind === 'added').length;
  const taken = takeovers(differences.map((difference) => changeFor(report.key, difference)));
  const touchesSetAside =
    report.aheadOfState.length > 0 || report.ignored.some((ignore) => ignore.differences.length > 0);
  const plan = (isFastFallback: boolean): RepairPlan => ({
    ...common(restorable),
    ...outcomeOf(restorable, differences),
    id: isFastFallback ? 'fast-fallback' : 'activate-good',
    label: isFastFallback ? 'Fast fallback' : `Activate v${good.version}`,
    title: `${isFastFallback ? 'Fall back to' : 'Activate'} v${good.version} of ${name} on ${inWords(network)}`,
    confirmLabel: isFastFallback ? `Fall back to v${good.version}` : `Activate v${good.version}`,
    steps: activationSteps({ live, contacts, network, version: good.version, isFastFallback }),
    effect: `v${good.version} replaces v${active} as a whole, within ${isFastFallback ? 'seconds' : 'minutes'}. It has served before, so it does not go through staging.`,
    warnings: [
      `v${live.asset.latestVersion} stays the latest version, and that is the one that Terraform reads.`,
      ...taken,
      ...(dropped > 0 ? [`This drops ${count(dropped, 'thing')} that only v${active} has.`] : []),
      ...(touchesSetAside ? ['Values that are ignored or ahead of state go back too. Restore rules leaves them.'] : []),
    ],
    needsTypedName: dropped > 0 || touchesSetAside || taken.length > 0,
  });
  return [...(fallbackVersion(network, live.activations, now) === good.version ? [plan(true)] : []), plan(false)];
}
