import type { Difference } from '../../../core/difference.ts';
import type { Change, Fact, RepairPlan } from '../../../core/repair.ts';
import { type ResourceReport, subjectOf } from '../../../core/report.ts';
import { isGroup, isSameValue, isWithin } from '../../../core/value.ts';
import { count } from '../../../core/words.ts';
import { activeVersion, fallbackVersion, isUnderWay, on, servedVersions } from '../activations.ts';
import type { LiveAsset } from '../asset-reader.ts';
import type { GoodVersion } from '../compare-asset.ts';
import { NOT_ACTIVE, RULES_LOST } from '../findings.ts';
import { inWords, NETWORKS } from '../ids.ts';
import type { Standing } from '../standing.ts';
import { isRuleValue } from '../tree/outline.ts';
import { activationSteps, restoreSteps } from './steps.ts';

export interface Situation {
  name: string;
  live: LiveAsset;
  standing: Standing;
  good?: GoodVersion;
  report: ResourceReport;
  /** Whom state's activation notifies. */
  contacts: string[];
  selection?: readonly string[];
  now: number;
}

interface Restorable extends Situation {
  good: GoodVersion;
  active: number;
  /** What can be taken back from the good version. */
  differences: Difference[];
}

export function factsOf({ asset, activations }: LiveAsset): Fact[] {
  return NETWORKS.map((network) => {
    const [active, underWay] = [activeVersion(asset, network, activations), on(network, activations).find(isUnderWay)];
    return {
      label: `Version on ${inWords(network)}`,
      value: (active ? `v${active}` : 'none') + (underWay ? `, with v${underWay.version} under way` : ''),
    };
  });
}

/** The quickest way back comes first. Akamai takes one activation per network at a time. */
export function planRepairs(given: Situation): RepairPlan[] {
  const { live, standing, good, report } = given;
  if (on(standing.network, live.activations).some(isUnderWay)) return [];
  const contacts =
    given.contacts.length > 0
      ? given.contacts
      : (live.activations.find(({ notifyEmails }) => notifyEmails?.length)?.notifyEmails ?? []);
  const situation = { ...given, contacts };
  if (standing.active === undefined) return reactivate(situation);

  const hasLoss = report.findings.some(({ rule }) => rule === RULES_LOST);
  if (!good) return [];
  const isAbsorbed = ({ path, state }: Difference): boolean =>
    report.absorbed.some((one) => String(one.path) === String(path) && isSameValue(one.state, state));
  const inHistory = hasLoss ? good.differences : good.differences.filter(isAbsorbed);
  const differences = (good.againstState ? inHistory : report.differences).filter(
    ({ path }) => path[0] === 'rules' || path[0] === 'hostnames',
  );
  if (differences.length === 0) return [];
  const restorable = { ...situation, good, active: standing.active, differences };
  // Going back to a whole version also undoes hotfixes, so it is proposed only when much of the tree is gone.
  const isWholeStory = hasLoss || differences.length === good.differences.length || !good.againstState;
  const wholeVersion = (isWholeStory ? goBack(restorable) : []).map((plan) => ({ ...plan, isAlternative: !hasLoss }));
  const plans = [...wholeVersion, ...restorations(restorable)];
  return plans.map((plan) => ({
    ...plan,
    alternatives: plans.filter(({ id }) => id !== plan.id).map(({ id, label }) => ({ id, label: `${label} instead` })),
  }));
}

function common({
  live,
  standing,
}: Situation): Pick<RepairPlan, 'basis' | 'alternatives' | 'aheadOfState' | 'warnings' | 'needsTypedName' | 'undo'> {
  const undo =
    standing.active === undefined
      ? 'Deactivate it in Control Center.'
      : `Activate v${standing.active} again in Control Center. It is kept as it is.`;
  return { basis: factsOf(live), alternatives: [], aheadOfState: [], warnings: [], needsTypedName: false, undo };
}

function reactivate(situation: Situation): RepairPlan[] {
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
      changes: [{ path: [inWords(network)], from: 'none', to: `v${served}` }],
      comparison: differences.length > 0 ? comparison : undefined,
      steps: activationSteps({ live, contacts, network, version: served }),
      effect: `Akamai serves the hostnames of v${served} again, within minutes. It has served before, so it does not go through staging. If another property has taken over one of its hostnames, this takes it back.`,
      switchesOn: true,
    },
  ];
}

/** A version that this network has served can go straight back. */
function goBack(restorable: Restorable): RepairPlan[] {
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
      ...takeovers(differences),
      ...(dropped > 0 ? [`This drops ${count(dropped, 'thing')} that only v${active} has.`] : []),
      ...(touchesSetAside ? ['Values that are ignored or ahead of state go back too. Restore rules leaves them.'] : []),
    ],
    needsTypedName: dropped > 0 || touchesSetAside || takeovers(differences).length > 0,
  });
  return [...(fallbackVersion(network, live.activations, now) === good.version ? [plan(true)] : []), plan(false)];
}

function restorations(restorable: Restorable): RepairPlan[] {
  const { differences, report, selection, good } = restorable;
  // Option names and types change between rule formats, so parts of one tree do not fit another.
  if (good.differences.some(({ path }) => path[0] === 'rule_format')) return [];
  const subject = (difference: Difference): string => subjectOf(report.key, difference);
  const selectable = good.againstState ? undefined : differences.map(subject);
  if (selection) {
    const ticked = differences.filter((difference) => selection.includes(subject(difference)));
    const isWhole = ticked.length === new Set(selection).size;
    return isWhole
      ? ['restore-rules', 'restore-hostnames'].map((id) => ({
          ...restoration(restorable, id, 'Restore selected', ticked),
          selectable,
        }))
      : [];
  }

  // Where an apply lost the rules, its other changes were meant.
  const isFromApply = good.againstState !== undefined && report.findings.some(({ rule }) => rule === RULES_LOST);
  const isWanted = ({ kind }: Difference): boolean => (isFromApply ? kind === 'removed' : kind !== 'added');
  const plans = (['rules', 'hostnames'] as const).flatMap((field) => {
    const all = differences.filter(({ path }) => path[0] === field);
    // What only live has is never preselected. Where there is nothing else, removing it is what the button is for.
    const chosen = all.some(isWanted) || isFromApply ? all.filter(isWanted) : all;
    return chosen.length > 0
      ? [{ ...restoration(restorable, `restore-${field}`, `Restore ${field}`, chosen), selectable }]
      : [];
  });
  const isEverything = plans.length === 1 && plans[0]?.changes.length === differences.length;
  return isEverything
    ? plans
    : [...plans, { ...restoration(restorable, 'restore-all', 'Restore everything', differences), isAlternative: true }];
}

function restoration(restorable: Restorable, id: string, label: string, chosen: Difference[]): RepairPlan {
  const {
    name,
    live,
    contacts,
    good,
    active,
    standing: { network },
  } = restorable;
  const staged = activeVersion(live.asset, 'STAGING', live.activations);
  const displaces = network === 'PRODUCTION' && staged !== undefined && staged !== active;
  return {
    ...common(restorable),
    ...outcomeOf(restorable, chosen),
    id,
    label,
    title: `${label} on ${name}: ${count(chosen.length, 'change')}`,
    confirmLabel: 'Activate on staging',
    steps: restoreSteps({ live, contacts, network, base: active, good, paths: chosen.map(({ path }) => path) }),
    effect: `A new version is v${active} with these changes undone. It goes to staging${network === 'PRODUCTION' ? ' first, and to production only after a second confirmation' : ''}. Each activation takes minutes.`,
    warnings: [
      ...takeovers(chosen),
      ...(displaces ? [`This displaces v${staged} from staging, where someone may be testing it.`] : []),
      "Afterwards state's version numbers are behind. Run a refresh-only apply; a configuration that pins `version` would activate that number again.",
    ],
    needsTypedName: chosen.some(({ kind }) => kind === 'added') || takeovers(chosen).length > 0,
  };
}

/** A hostname may have left because it was moved, and Akamai gives it to whoever activates it last. */
function takeovers(undone: Difference[]): string[] {
  const names = undone
    .filter(({ kind, path }) => kind === 'removed' && path[0] === 'hostnames' && path.length === 2)
    .map(({ path }) => path[1]);
  return names.length > 0
    ? [
        `If another property serves ${names.join(' or ')} now, this takes the hostname from it, and can deactivate that property.`,
      ]
    : [];
}

/** What undoing these differences mends, and what it sets against a state that has recorded the loss. */
function outcomeOf(
  { report, good }: Restorable,
  undone: Difference[],
): Pick<RepairPlan, 'problem' | 'resolves' | 'changes' | 'aheadOfState'> {
  const loss = report.findings.find(({ rule }) => rule === RULES_LOST);
  const restoresRules = undone.some(({ kind, state }) => kind === 'removed' && isGroup(state) && isRuleValue(state));
  const resolved = [...(loss && restoresRules ? [loss] : []), ...undone];
  const isAhead = ({ path }: Difference): boolean =>
    undone.length === good.differences.length || undone.some((one) => isWithin(path, one.path));
  const codeChange = `# Put this back into the rules in your code, as v${good.version} has it.`;
  return {
    problem: loss && restoresRules ? loss.title : `${count(undone.length, 'difference')} in what is served`,
    resolves: resolved.map((problem) => subjectOf(report.key, problem)),
    changes: undone.map(({ path, state, live }): Change => ({ path, from: live, to: state })),
    aheadOfState: (good.againstState ?? [])
      .filter(isAhead)
      .map((difference) => ({ subject: subjectOf(report.key, difference), codeChange })),
  };
}
