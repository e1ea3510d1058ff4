import { subjectOf } from '../../../../core/diff/report.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { quoted } from '../../../../core/text/words.ts';
import { type Group, keysAt } from '../../../../core/value/value.ts';
import { membersOf, NO_USABLE_BACKEND } from '../../compare/directors.ts';
import { lockedVersions } from '../../read/versions.ts';
import type { Item } from '../item.ts';
import type { Situation } from '../situation.ts';
import type { Revision } from './edit-steps.ts';
import { deletesOrDrains, effectOf, emptiedDirectors, shares } from './effect.ts';
import { CONTENTS } from './items.ts';
import { titleOf } from './parts.ts';
import { withPrerequisites } from './prerequisites.ts';
import { withChanges } from './values.ts';

/** The part of a restore that one new version holds. */
export interface Restoration {
  situation: Situation;
  revision: Revision;
  /** The chosen differences, and those that come along. */
  restored: Item[];
  /** The subjects of the findings that it ends. */
  findings: string[];
  effect: string;
  warnings: string[];
  needsTypedName: boolean;
  obstacle?: string;
}

export function restorationOf(situation: Situation, items: Item[], chosen: ReadonlySet<Item>): Restoration | undefined {
  const { live, platform, content, compared, recorded, report, state } = situation;
  const wanted = items.filter((item) => chosen.has(item)).map(({ change }) => change);
  if (!content || wanted.length === 0) return undefined;

  const { changes, obstacle } = withPrerequisites(wanted, items, content, situation);
  const after = withChanges(content, changes);
  const paths = new Set(changes.map(({ path }) => subjectOf(report.key, { path })));
  const emptied = emptiedDirectors(content, changes).find((director) => shares(state, director));
  const source = lockedVersions(live).find(({ number }) => number === recorded.described && number !== compared);
  return {
    situation,
    revision: { service: live.id, platform, base: compared, content, changes, source: source?.number },
    restored: items.filter(({ subject }) => paths.has(subject)),
    findings: report.findings
      .filter(({ rule, path }) => rule === NO_USABLE_BACKEND && shares(after, path[1] ?? ''))
      .map((finding) => subjectOf(report.key, finding)),
    effect: effectOf(content, changes),
    warnings: [...unreleased(situation), ...changes.flatMap((change) => warningsFor(change, after, state))],
    needsTypedName: changes.some(deletesOrDrains),
    obstacle:
      obstacle ??
      (emptied &&
        `That would leave director ${quoted(emptied)} with no usable backend. Tick what gives it one too, or leave this out.`),
  };
}

function unreleased({ recorded: { pending }, compared }: Situation): string[] {
  return pending === undefined || pending === compared
    ? []
    : [`State describes v${pending} (activate = false), which may never have been released. These values are its.`];
}

function warningsFor({ path, to }: Change, after: Group, state: Group): string[] {
  const [block = '', name = ''] = path;
  if (path.length !== 2 || to === undefined) return [];
  const contents = CONTENTS.get(block);
  if (contents)
    return [
      `The ${titleOf(path)} comes back without its ${contents}, and with a new id that state lacks. An apply refills what state manages. A version from before still has the original.`,
    ];
  if (block !== 'backend') return [];
  const directors = keysAt(after, 'director');
  const isInNone = directors.length > 0 && !directors.some((director) => membersOf(after, director).includes(name));
  const wasInNone =
    keysAt(state, 'backend').includes(name) && !directors.some((director) => membersOf(state, director).includes(name));
  return isInNone && !wasInNone ? [`The ${titleOf(path)} comes back, but joins no director.`] : [];
}
