import { compare } from '../../../core/diff/compare.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import { explain } from '../../../core/failure.ts';
import { takingBack } from '../../../core/repair/change.ts';
import { count } from '../../../core/text/words.ts';
import { group } from '../../../core/value/value.ts';
import type { Action, Compiled } from '../../kit/repair/driver.ts';
import { VERSION_TABLES } from '../fields/service.ts';
import { DEACTIVATED } from '../findings/outage.ts';
import { isLocked, isServing, label, lockedVersions } from '../read/versions.ts';
import { EDGE_LAG, type OtherVersion, type ScannedService, type SettledService, versionFacts } from './settled.ts';
import { activationSteps, newVersionSteps } from './steps.ts';
import { isVersioned } from './versioned/parts.ts';

export const NEVER_SWITCHES_OFF = 'Driftline never switches a service off, so it cannot undo an activation.';

/** Proposes the version last served, so that a hotfix survives. State's version is the alternative where it differs. */
export function activations(settled: SettledService): Action[] {
  const { served, lastServed, recorded, report, inState } = settled;
  const outage = report.findings.find(({ rule }) => rule === DEACTIVATED);
  if (!outage || served === undefined) return [];
  // Without a state to say which version is still pending, a guess could put that one live.
  if (!recorded.isKnown && lastServed && !lastServed.isFromEvents) return [];

  const offer = {
    label: 'Activate',
    problem: outage.title,
    resolves: [subjectOf(report.key, outage)],
    group: 'activate',
  };
  const proposed: Action = {
    ...offer,
    id: 'activate',
    groupLabel: `Activate v${served}, the version last served, instead`,
    compile: () => activation(settled, served),
  };
  if (!inState) return [proposed];
  return [
    proposed,
    {
      ...offer,
      id: 'activate-recorded',
      groupLabel: `Activate v${inState.version}, the version in state, instead`,
      isAlternative: true,
      compile: () => goingBack(settled, inState, served),
    },
  ];
}

export async function versionInState(scanned: ScannedService): Promise<OtherVersion | undefined> {
  const { live, platform, recorded, served, read } = scanned;
  const version = recorded.active;
  if (isServing(live) || served === undefined || version === served || !isLocked(live, version)) return undefined;
  return Promise.all([read(version), read(served)]).then(
    (sides) => ({ version, differences: compare(VERSION_TABLES[platform], ...sides).differences }),
    (error) => ({ version, fault: explain(error) }),
  );
}

/** Activating another version than the one last served changes every value in which the two differ. */
function goingBack(settled: SettledService, other: OtherVersion, served: number): Compiled {
  const { report, held, ignores } = settled;
  const plan = activation(settled, other.version);
  const dropping = `v${served} was serving last. Activating v${other.version} drops whatever only v${served} has.`;
  const warnings = [dropping, ...warningsFor(settled)];
  if ('differences' in other) {
    const changes = other.differences.map((difference) => takingBack(report.key, difference));
    return { ...plan, warnings, changes: [...plan.changes, ...changes], comparison: undefined };
  }
  if (held.length + ignores.length === 0) return { ...plan, warnings };
  const obstacle = `It might change a value that is held or ignored, and the versions could not be compared. ${other.fault}`;
  return { ...plan, obstacle };
}

function activation(settled: SettledService, version: number): Compiled {
  const { name, live, platform } = settled;
  const copy = { service: live.id, platform, base: version, content: group([]), changes: [] };
  return {
    title: live.paused ? `Resume ${name} with a copy of v${version}` : `Activate v${version} of ${name}`,
    confirmLabel: live.paused ? 'Activate new version' : `Activate v${version}`,
    changes: [
      live.paused
        ? { path: ['paused'], from: true, to: false }
        : { path: ['active_version'], from: 'none', to: label(version) },
    ],
    comparison: comparisonWithState(settled),
    // Fastly resumes a paused service only when a version that has never been active is activated.
    steps: live.paused ? newVersionSteps(settled, copy) : activationSteps(live, version),
    effect: `Fastly serves this service's domains again, with the configuration of v${version}, and sends requests to its backends.`,
    undo: "Deactivate the service in Fastly's console.",
    irreversible: [NEVER_SWITCHES_OFF],
    propagation: EDGE_LAG,
    warnings: warningsFor(settled),
    fromState: [],
    switchesOn: true,
    basis: versionFacts(settled),
  };
}

function comparisonWithState(settled: SettledService): Compiled['comparison'] {
  const { compared, recorded, platform, lastServed } = settled;
  const differences = settled.differences.filter(({ path }) => isVersioned(platform, path));
  if (differences.length === 0 || compared !== lastServed?.version) return undefined;
  return {
    title: `v${compared}, which was serving last, has ${count(differences.length, 'difference')} from state`,
    stateLabel: recorded.described === undefined ? 'State' : `State (v${recorded.described})`,
    liveLabel: `Last served (v${compared})`,
    differences,
  };
}

function warningsFor({ report, lastServed, recorded, live }: SettledService): string[] {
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
