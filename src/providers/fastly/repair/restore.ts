// One repair for any ticked differences: a new version for what a version holds, and then the rest.

import { unique } from '../../../core/collections.ts';
import { aheadInside } from '../../../core/diff/ahead.ts';
import { describeDifference, formatPath } from '../../../core/diff/difference.ts';
import { type ServiceReport, subjectOf } from '../../../core/diff/report.ts';
import { headlinesOf } from '../../../core/diff/verdict.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { count } from '../../../core/text/words.ts';
import { differenceOf } from '../../kit/codegen/code-changes.ts';
import { AT_ONCE } from '../../kit/write/versionless/steps.ts';
import type { ManagedService } from '../../provider.ts';
import type { Service } from '../api/schemas.ts';
import { codeChanges } from '../codegen/index.ts';
import type { Item } from './item.ts';
import { asNewVersion } from './new-version.ts';
import type { Situation } from './situation.ts';
import { draftSteps } from './steps.ts';
import { versionedItems } from './versioned/items.ts';
import { type Restoration, restorationOf } from './versioned/restoration.ts';
import { versionlessItems } from './versionless/items.ts';
import { versionlessSteps } from './versionless/places.ts';

/** A config store or a lone domain has no `live`, and a service that no state holds itself has no `situation`. */
export interface Unit {
  service: ManagedService;
  report: ServiceReport;
  live?: Service;
  situation?: Situation;
}

interface Choice {
  /** All that could be ticked. */
  possible: Item[];
  chosen: Item[];
  versionless: Item[];
  restoration?: Restoration;
}

const NOTHING_CHOSEN =
  'Nothing is chosen. Removing what only live has, or bringing back something that would be empty or unreleased, takes ticking it.';

export function unrepairable(unit: Unit): NonNullable<ServiceReport['unrepairable']> {
  return [...(unit.situation ? versionedItems(unit.situation) : []), ...versionlessItems(unit)].flatMap(
    ({ subject, blockedReason }) => (blockedReason ? [{ subject, reason: blockedReason }] : []),
  );
}

export function planRestore(unit: Unit, selection: readonly string[] | undefined): RepairPlan[] {
  const { situation, report } = unit;
  const versioned = situation ? versionedItems(situation) : [];
  const possible = [...versioned, ...versionlessItems(unit)].filter(({ blockedReason }) => !blockedReason);
  if (possible.length === 0) return [];

  const inVersion = new Set<Item>(versioned);
  const choose = (chosen: Item[]): Choice => ({
    possible,
    chosen,
    versionless: chosen.filter((item) => !inVersion.has(item)),
    restoration: situation && restorationOf(situation, versioned, new Set(chosen)),
  });
  const ticked = selection && new Set(selection);
  const choice = choose(possible.filter((item) => ticked?.has(item.subject) ?? isProposed(item)));
  const restore = restoring(unit, choice);
  const alternatives = [
    ...(choice.restoration && !restore.obstacle ? [drafting(restore, choice.restoration, choice, report.name)] : []),
    ...(choice.chosen.length < possible.length
      ? [
          {
            ...restoring(unit, choose(possible)),
            id: 'restore-all',
            label: 'Restore every difference, removals included',
            title: `Restore every difference on ${report.name}, removals included`,
          },
        ]
      : []),
  ];
  const back = [{ id: restore.id, label: 'Restore what was chosen' }];
  return [
    { ...restore, alternatives: alternatives.map(({ id, label }) => ({ id, label })) },
    ...alternatives.map((plan) => ({ ...plan, isAlternative: true, alternatives: back })),
  ];
}

function isProposed({ isRemoval, needsChoosing, change }: Item): boolean {
  return !isRemoval && !needsChoosing && change.to !== undefined;
}

function restoring({ service, report }: Unit, { possible, chosen, versionless, restoration }: Choice): RepairPlan {
  const outside = versionless.map(({ change }) => change);
  const changes = [...(restoration?.revision.changes ?? []), ...outside];
  const restored = [...(restoration?.restored ?? []), ...versionless];
  const version = restoration && asNewVersion(restoration.situation, restoration.revision);
  const obstacle = chosen.length === 0 ? NOTHING_CHOSEN : restoration?.obstacle;
  const left = possible.length - restored.length;
  return {
    id: 'restore',
    label: 'Restore',
    problem: problemOf(bySeverity(chosen.length > 0 ? chosen : possible, report)),
    resolves: [...restored.map(({ subject }) => subject), ...(restoration?.findings ?? [])],
    selectable: possible.map(({ subject }) => subject),
    title: `Restore ${chosen.length > 0 ? `${count(chosen.length, 'difference')} on ` : ''}${report.name}`,
    confirmLabel: version?.confirmLabel ?? 'Restore',
    changes,
    steps: obstacle ? [] : [...(version?.steps ?? []), ...versionlessSteps(service, outside)],
    effect: sentences(
      restoration?.effect,
      outside.length > 0 && AT_ONCE,
      left > 0 ? `That leaves ${count(left, 'difference')} in force.` : 'Everything else stays as it is.',
    ),
    undo: sentences(
      version?.undo,
      outside.length > 0 && 'Undo writes back what no version holds, unless someone has changed it since.',
    ),
    irreversible: unique(versionless.flatMap(({ irreversible }) => irreversible ?? [])),
    secretsFromState: secretsIn(changes),
    propagation: version?.propagation,
    warnings: unique([
      ...(version?.warnings ?? []),
      ...(restoration?.warnings ?? []),
      ...versionless.flatMap(({ warning }) => warning ?? []),
    ]),
    needsTypedName: Boolean(restoration?.needsTypedName) || versionless.some(({ isRemoval }) => isRemoval),
    aheadOfState: aheadOfState(restored, { service, report }),
    basis: version?.basis ?? [],
    alternatives: [],
    obstacle,
  };
}

/** What is restored against state, and what earlier repairs had set inside an element that comes back. */
function aheadOfState(restored: Item[], { service, report }: Unit): RepairPlan['aheadOfState'] {
  return report.resources.flatMap((resource) => {
    const own = restored.filter(({ change }) => change.resource === resource.key);
    const absorbed = own.filter(({ isAbsorbed }) => isAbsorbed).map(({ change }) => differenceOf(change));
    const inside = own.flatMap(({ change, isAbsorbed }) => (isAbsorbed ? [] : aheadInside(resource, change.path)));
    return [
      ...codeChanges(service.resources, resource, absorbed),
      ...inside.map((ahead) => ({ subject: subjectOf(resource.key, ahead), codeChange: ahead.codeChange })),
    ];
  });
}

function drafting(restore: RepairPlan, restoration: Restoration, { versionless }: Choice, name: string): RepairPlan {
  const { situation, revision, warnings } = restoration;
  const leftOut = `A draft cannot hold what has no version, so that leaves out ${count(versionless.length, 'difference')}.`;
  return {
    ...restore,
    id: 'restore-draft',
    label: 'Leave as draft',
    resolves: [],
    title: `Restore ${count(revision.changes.length, 'difference')} in a draft of ${name}`,
    confirmLabel: 'Make draft',
    changes: revision.changes,
    steps: draftSteps(situation, revision),
    effect: `None. v${revision.base} keeps serving until someone activates the draft in Fastly's console.`,
    undo: 'There is nothing to undo. Fastly cannot delete a draft, so it stays unused.',
    irreversible: [],
    secretsFromState: secretsIn(revision.changes),
    isDraftOnly: true,
    propagation: undefined,
    warnings: versionless.length > 0 ? [...warnings, leftOut] : warnings,
    needsTypedName: false,
    aheadOfState: [],
  };
}

/** An offer's words are not masked again if a value later turns out to be secret, so they quote no text. */
function problemOf([first, ...more]: Item[]): string {
  const { path = [], from: live, to: state } = first?.change ?? {};
  const kind = state === undefined ? 'added' : live === undefined ? 'removed' : 'changed';
  const line =
    typeof state === 'string' || typeof live === 'string'
      ? `${formatPath(path)}: ${kind}`
      : describeDifference({ path, kind, state, live, severity: 'info' });
  return `${line}${first?.isAbsorbed ? ' (absorbed into state)' : ''}${more.length > 0 ? `, and ${more.length} more` : ''}`;
}

function bySeverity(items: readonly Item[], report: ServiceReport): Item[] {
  const ranks = new Map(headlinesOf(report).map(({ subject }, rank) => [subject, rank]));
  return items.toSorted((a, b) => (ranks.get(a.subject) ?? 0) - (ranks.get(b.subject) ?? 0));
}

function secretsIn(changes: readonly Change[]): string[] {
  return unique(changes.flatMap(({ to }) => digestsIn(to)));
}

function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
