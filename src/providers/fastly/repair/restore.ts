import { once } from '../../../core/collections.ts';
import { withAhead } from '../../../core/diff/ahead.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { Change } from '../../../core/repair/change.ts';
import { quoted } from '../../../core/text/words.ts';
import { type Group, group, keysAt, valueAt } from '../../../core/value/value.ts';
import { aheadOfState } from '../../kit/repair/ahead.ts';
import type { Restorable, Restore, Restoring } from '../../kit/repair/driver.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import { codeChanges } from '../codegen/index.ts';
import { membersOf, NO_USABLE_BACKEND } from '../compare/directors.ts';
import { heldBy } from '../kinds/contents.ts';
import { isLocked } from '../read/versions.ts';
import { type SettledService, versionFacts } from './settled.ts';
import { asNewVersion, draftSteps } from './steps.ts';
import type { Revision } from './versioned/edit-steps.ts';
import { deletesOrDrains, effectOf, emptiedDirectors, shares } from './versioned/effect.ts';
import { versionedItems } from './versioned/items.ts';
import { titleOf } from './versioned/parts.ts';
import { needsOf, type Versions, whyBroken } from './versioned/prerequisites.ts';

/** Restores what a version holds, in one new version. */
export function restoreOf(settled: SettledService): Restore {
  const { live, platform, compared, recorded, state, report, resources } = settled;
  const items = versionedItems(settled);
  // Where the active version could not be read, every item is blocked.
  const content = settled.content ?? group([]);
  const versions = once((): Versions => {
    const intended = withAhead(state, [], report);
    const absorbed = changesOf(items.filter(({ isAbsorbed, change }) => isAbsorbed && change.to !== undefined));
    return { content, intended, known: [withChanges(intended, absorbed), content] };
  });

  function revisionOf(changes: Change[]): Revision {
    const source =
      recorded.described !== compared && isLocked(live, recorded.described) ? recorded.described : undefined;
    return { service: live.id, platform, base: compared, content, changes, source };
  }

  function obstacleTo(changes: Change[]): string | undefined {
    const emptied = emptiedDirectors(content, changes).find((one) => shares(state, one));
    return (
      whyBroken(changes, versions()) ??
      (emptied &&
        `That would leave director ${quoted(emptied)} with no usable backend. Tick what gives it one too, or leave this out.`)
    );
  }

  function activated(chosen: readonly Restorable[]): Restoring {
    const changes = changesOf(chosen);
    const version = asNewVersion(settled, revisionOf(changes));
    return {
      ...version,
      changes,
      effect: effectOf(content, changes),
      warnings: [...version.warnings, ...warningsFor(changes, content, settled)],
      needsTypedName: changes.some(deletesOrDrains),
      aheadOfState: aheadOfState(chosen, resources, [report], codeChanges),
      obstacle: obstacleTo(changes),
    };
  }

  function drafted(chosen: readonly Restorable[]): Restoring {
    const changes = changesOf(chosen);
    return {
      confirmLabel: 'Make draft',
      changes,
      steps: draftSteps(settled, revisionOf(changes)),
      effect: `None. v${compared} keeps serving until someone activates the draft in Fastly's console.`,
      undo: 'There is nothing to undo. Fastly cannot delete a draft, so it stays unused.',
      warnings: warningsFor(changes, content, settled),
      basis: versionFacts(settled),
      obstacle: obstacleTo(changes),
    };
  }

  return {
    items,
    needs: (chosen) => (chosen.length > 0 ? needsOf(changesOf(chosen), items, versions(), settled) : []),
    ends(chosen): string[] {
      const after = once(() => withChanges(content, changesOf(chosen)));
      return report.findings
        .filter(({ rule, path }) => rule === NO_USABLE_BACKEND && shares(after(), path[1] ?? ''))
        .map((finding) => subjectOf(report.key, finding));
    },
    compile: activated,
    draft: { holds: () => true, compile: drafted },
  };
}

function changesOf(items: readonly Restorable[]): Change[] {
  return items.map(({ change }) => change);
}

function warningsFor(changes: Change[], content: Group, { recorded, compared, state }: SettledService): string[] {
  const { pending = compared } = recorded;
  const after = withChanges(content, changes);
  const directors = keysAt(after, 'director');
  const membersIn = (version: Group): Set<string> => new Set(directors.flatMap((one) => membersOf(version, one)));
  const [members, membersInState] = [membersIn(after), membersIn(state)];
  const isLeftOut = (backend: string): boolean =>
    directors.length > 0 &&
    !members.has(backend) &&
    (membersInState.has(backend) || !valueAt(state, 'backend', backend));
  const recreated = changes.filter(({ path, to }) => path.length === 2 && to !== undefined);
  return [
    ...(pending === compared
      ? []
      : [`State describes v${pending} (activate = false), which may never have been released. These values are its.`]),
    ...recreated.flatMap(({ path }) => {
      const [block = '', name = ''] = path;
      const contents = heldBy(block);
      if (contents)
        return `The ${titleOf(path)} comes back without its ${contents}, and with a new id that state lacks. An apply refills what state manages. A version from before still has the original.`;
      return block === 'backend' && isLeftOut(name) ? `The ${titleOf(path)} comes back, but joins no director.` : [];
    }),
  ];
}
