import { once } from '../../../../core/collections.ts';
import { withAhead } from '../../../../core/diff/ahead.ts';
import { subjectOf } from '../../../../core/diff/report.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { quoted } from '../../../../core/text/words.ts';
import { type Group, group, keysAt, valueAt } from '../../../../core/value/value.ts';
import type { Need, Restoring } from '../../../kit/repair/driver.ts';
import { withChanges } from '../../../kit/repair/edits.ts';
import { membersOf, NO_USABLE_BACKEND } from '../../compare/directors.ts';
import { lockedVersions } from '../../read/versions.ts';
import type { Item } from '../item.ts';
import { asNewVersion } from '../new-version.ts';
import { type SettledService, versionFacts } from '../settled.ts';
import { draftSteps } from '../steps.ts';
import type { Revision } from './edit-steps.ts';
import { deletesOrDrains, effectOf, emptiedDirectors, shares } from './effect.ts';
import { CONTENTS, versionedItems } from './items.ts';
import { titleOf } from './parts.ts';
import { needsOf, type Versions, whyBroken } from './prerequisites.ts';

/** The part of a restore that one new version holds. */
export class VersionRestore {
  readonly items: Item[];
  readonly #settled: SettledService;
  /** Where the active version could not be read, every item is blocked. */
  readonly #content: Group;

  constructor(settled: SettledService) {
    this.items = versionedItems(settled);
    this.#settled = settled;
    this.#content = settled.content ?? group([]);
  }

  readonly #versions = once((): Versions => {
    const intended = withAhead(this.#settled.state, [], this.#settled.report);
    const absorbed = this.items.flatMap(({ isAbsorbed, change }) =>
      isAbsorbed && change.to !== undefined ? [change] : [],
    );
    return { content: this.#content, intended, known: [withChanges(intended, absorbed), this.#content] };
  });

  needs(changes: Change[]): Need<Item>[] {
    return changes.length > 0 ? needsOf(changes, this.items, this.#versions(), this.#settled) : [];
  }

  ends(changes: Change[]): string[] {
    const { key, findings } = this.#settled.report;
    const after = once(() => withChanges(this.#content, changes));
    return findings
      .filter(({ rule, path }) => rule === NO_USABLE_BACKEND && changes.length > 0 && shares(after(), path[1] ?? ''))
      .map((finding) => subjectOf(key, finding));
  }

  activated(changes: Change[]): Restoring {
    const version = asNewVersion(this.#settled, this.#revision(changes));
    return {
      ...version,
      effect: effectOf(this.#content, changes),
      warnings: [...version.warnings, ...this.#warnings(changes)],
      needsTypedName: changes.some(deletesOrDrains),
      obstacle: this.#obstacle(changes),
    };
  }

  drafted(changes: Change[]): Restoring {
    const revision = this.#revision(changes);
    return {
      confirmLabel: 'Make draft',
      changes,
      steps: draftSteps(this.#settled, revision),
      effect: `None. v${revision.base} keeps serving until someone activates the draft in Fastly's console.`,
      undo: 'There is nothing to undo. Fastly cannot delete a draft, so it stays unused.',
      warnings: this.#warnings(changes),
      basis: versionFacts(this.#settled),
      obstacle: this.#obstacle(changes),
    };
  }

  #revision(changes: Change[]): Revision {
    const { live, platform, compared, recorded } = this.#settled;
    const source = lockedVersions(live).find(({ number }) => number === recorded.described && number !== compared);
    return { service: live.id, platform, base: compared, content: this.#content, changes, source: source?.number };
  }

  #obstacle(changes: Change[]): string | undefined {
    const emptied = emptiedDirectors(this.#content, changes).find((one) => shares(this.#settled.state, one));
    return (
      whyBroken(changes, this.#versions()) ??
      (emptied &&
        `That would leave director ${quoted(emptied)} with no usable backend. Tick what gives it one too, or leave this out.`)
    );
  }

  #warnings(changes: Change[]): string[] {
    const { recorded, compared, state } = this.#settled;
    const { pending = compared } = recorded;
    const after = withChanges(this.#content, changes);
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
        : [
            `State describes v${pending} (activate = false), which may never have been released. These values are its.`,
          ]),
      ...recreated.flatMap(({ path }) => {
        const [block = '', name = ''] = path;
        const contents = CONTENTS.get(block);
        if (contents)
          return `The ${titleOf(path)} comes back without its ${contents}, and with a new id that state lacks. An apply refills what state manages. A version from before still has the original.`;
        return block === 'backend' && isLeftOut(name) ? `The ${titleOf(path)} comes back, but joins no director.` : [];
      }),
    ];
  }
}
