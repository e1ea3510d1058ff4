import { compare } from '../../../core/diff/compare.ts';
import { subjectOf } from '../../../core/diff/report.ts';
import { explain } from '../../../core/failure.ts';
import { takingBack } from '../../../core/repair/change.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { count } from '../../../core/text/words.ts';
import { type Group, group } from '../../../core/value/value.ts';
import type { Service } from '../api/schemas.ts';
import { type Platform, VERSION_TABLES } from '../fields/service.ts';
import { DEACTIVATED } from '../findings/outage.ts';
import { activeVersion, isServing, label, lockedVersions, type Recorded } from '../read/versions.ts';
import { EDGE_LAG, type OtherVersion, type Situation, versionFacts } from './situation.ts';
import { activationSteps, newVersionSteps } from './steps.ts';

export const NEVER_SWITCHES_OFF = 'Driftline never switches a service off, so it cannot undo an activation.';

/** Proposes the version last served, so that a hotfix survives. State's version is the alternative where it differs. */
export function planActivation(situation: Situation): RepairPlan[] {
  const { live, lastServed, recorded, report, inState } = situation;
  const outage = report.findings.find(({ rule }) => rule === DEACTIVATED);
  const served = activeVersion(live) ?? lastServed?.version;
  if (!outage || served === undefined) return [];
  // Without a state to say which version is still pending, a guess could put that one live.
  if (!recorded.isKnown && lastServed && !lastServed.isFromEvents) return [];

  const base = { problem: outage.title, resolves: [subjectOf(report.key, outage)] };
  const proposed = { ...activation(situation, served), ...base, id: 'activate' };
  if (!inState) return [proposed];
  const other = inState.version;
  const alternative = {
    ...goingBack(situation, inState, served),
    ...base,
    id: 'activate-recorded',
    isAlternative: true,
  };
  return [
    { ...proposed, alternatives: [{ id: alternative.id, label: `Activate v${other}, the version in state, instead` }] },
    {
      ...alternative,
      alternatives: [{ id: proposed.id, label: `Activate v${served}, the version last served, instead` }],
    },
  ];
}

export async function versionInState(
  { live, platform, read }: { live: Service; platform: Platform; read(version: number): Promise<Group> },
  { active }: Recorded,
  served: number,
): Promise<OtherVersion | undefined> {
  const version = lockedVersions(live).find(({ number }) => number === active && number !== served)?.number;
  if (isServing(live) || version === undefined) return undefined;
  return Promise.all([read(version), read(served)]).then(
    (sides) => ({ version, differences: compare(VERSION_TABLES[platform], ...sides).differences }),
    (error) => ({ version, fault: explain(error) }),
  );
}

type Activation = Omit<RepairPlan, 'id' | 'problem' | 'resolves'>;

/** Activating another version than the one last served changes every value in which the two differ. */
function goingBack(situation: Situation, other: OtherVersion, served: number): Activation {
  const { report, held, ignores } = situation;
  const plan = activation(situation, other.version);
  const dropping = `v${served} was serving last. Activating v${other.version} drops whatever only v${served} has.`;
  const warnings = [dropping, ...plan.warnings];
  if ('differences' in other) {
    const changes = other.differences.map((difference) => takingBack(report.key, difference));
    return { ...plan, warnings, changes: [...plan.changes, ...changes], comparison: undefined };
  }
  if (held.length + ignores.length === 0) return { ...plan, warnings };
  const obstacle = `It might change a value that is held or ignored, and the versions could not be compared. ${other.fault}`;
  return { ...plan, steps: [], obstacle };
}

function activation(situation: Situation, version: number): Activation {
  const { name, live, platform } = situation;
  const copy = { service: live.id, platform, base: version, content: group([]), changes: [] };
  return {
    label: 'Activate',
    title: live.paused ? `Resume ${name} with a copy of v${version}` : `Activate v${version} of ${name}`,
    confirmLabel: live.paused ? 'Activate new version' : `Activate v${version}`,
    changes: [
      live.paused
        ? { path: ['paused'], from: true, to: false }
        : { path: ['active_version'], from: 'none', to: label(version) },
    ],
    comparison: comparisonWithState(situation),
    // Fastly resumes a paused service only when a version that has never been active is activated.
    steps: live.paused ? newVersionSteps(situation, copy) : activationSteps(live, version),
    effect: `Fastly serves this service's domains again, with the configuration of v${version}, and sends requests to its backends.`,
    undo: "Deactivate the service in Fastly's console.",
    irreversible: [NEVER_SWITCHES_OFF],
    propagation: EDGE_LAG,
    warnings: warningsFor(situation),
    needsTypedName: false,
    switchesOn: true,
    aheadOfState: [],
    basis: versionFacts(situation),
    alternatives: [],
  };
}

function comparisonWithState({
  differences: all,
  compared,
  recorded,
  platform,
  lastServed,
}: Situation): RepairPlan['comparison'] {
  const differences = all.filter(({ path: [field = ''] }) => field in VERSION_TABLES[platform]);
  if (differences.length === 0 || compared !== lastServed?.version) return undefined;
  return {
    title: `v${compared}, which was serving last, has ${count(differences.length, 'difference')} from state`,
    stateLabel: recorded.described === undefined ? 'State' : `State (v${recorded.described})`,
    liveLabel: `Last served (v${compared})`,
    differences,
  };
}

function warningsFor({ report, lastServed, recorded, live }: Situation): string[] {
  const warnings: string[] = [];
  if (report.status === 'unknown') warnings.push(`The version could not be compared with state. ${report.reason}`);
  if (lastServed && !lastServed.isFromEvents && lockedVersions(live).length > 1) {
    warnings.push(
      `Fastly's events do not say which version served last. v${lastServed.version} is the locked version that changed most recently.`,
    );
  }
  if (recorded.pending !== undefined && recorded.pending !== lastServed?.version) {
    warnings.push(`State describes v${recorded.pending}, which is still pending. It is not activated.`);
  }
  return warnings;
}
