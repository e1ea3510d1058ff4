// From what a CDN can put back, and what was ticked, to the actions that do it.

import { once, unique } from '../../../core/collections.ts';
import { describeDifference, formatPath } from '../../../core/diff/difference.ts';
import { subjectAt } from '../../../core/diff/hostnames.ts';
import { type Break, type ServiceReport, subjectOf } from '../../../core/diff/report.ts';
import { headlinesOf } from '../../../core/diff/verdict.ts';
import { count } from '../../../core/text/words.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import type { Action, Compiled, Draft, Restorable, Restore, Restoring } from './driver.ts';
import type { WhyOffLimits } from './off-limits.ts';
import { sentences } from './plan.ts';
import { withPrerequisites } from './prerequisites.ts';
import { openPaths } from './unrepairable.ts';

export interface RestoreAction extends Action {
  /** The same change, left as a draft. */
  draft?: Action;
}

export const RESTORE = 'restore';

const NOTHING_CHOSEN =
  'Nothing is chosen. What could do harm, such as removing what only live has, is restored only when it is ticked.';

export class Restorer {
  readonly #restore: Restore;
  readonly #report: ServiceReport;
  readonly #whyOffLimits: WhyOffLimits;
  readonly #id: string;
  readonly #possible: Restorable[];

  constructor(restore: Restore, report: ServiceReport, whyOffLimits: WhyOffLimits) {
    this.#restore = restore;
    this.#report = report;
    this.#whyOffLimits = whyOffLimits;
    this.#id = restore.id ?? RESTORE;
    this.#possible = restore.items.filter(({ blockedReason }) => !blockedReason);
  }

  /** The buttons that a scan offers. One that would restore nothing by itself is there only if it is the only one. */
  offers(): RestoreAction[] {
    const buttons = this.#buttons().filter(({ own }) => own.length > 0);
    const proposing = buttons.filter(({ own }) => own.some(isProposed));
    return (proposing.length > 0 ? proposing : buttons.slice(0, 1)).map(({ id, label, own }) =>
      this.#action({ id, label }, own.filter(isProposed)),
    );
  }

  /** All that can be prepared. With a selection, the buttons are one repair under several ids. */
  actions(selection: readonly string[] | undefined): RestoreAction[] {
    if (this.#possible.length === 0) return [];
    const listed = selection ? [] : this.offers();
    const ticked = new Set(selection);
    const chosen = this.#possible.filter(({ subject }) => ticked.has(subject));
    const stale = this.#whyStale(ticked, chosen);
    const buttons = this.#buttons();
    const others = buttons
      .filter(({ id, own }) => selection || (own.length > 0 && !listed.some((offer) => offer.id === id)))
      .map(({ id, label }, index) => ({
        ...this.#action({ id, label: buttons.length > 1 ? 'Restore selected' : label }, chosen, stale),
        isPossible: () => index === 0 && chosen.length > 0 && !stale,
      }));
    const all = this.#action({ id: `${this.#id}-all`, label: 'Restore everything' }, this.#possible);
    const isMore = [...listed, ...others][0]?.resolves.length !== all.resolves.length;
    const hasRemovals = this.#possible.some(isRemoval);
    const groupLabel = `Restore every difference${hasRemovals ? ', removals included' : ''}`;
    return [...listed, ...others, { ...all, groupLabel, isPossible: () => isMore }];
  }

  #buttons(): { id: string; label: string; own: Restorable[] }[] {
    const { buttons = [{ id: this.#id, label: 'Restore' }] } = this.#restore;
    return buttons.map(({ id, label, has }) => ({ id, label, own: has ? this.#possible.filter(has) : this.#possible }));
  }

  /** The rest of a selection may do harm without what has dropped out of it, so none of it runs. */
  #whyStale(ticked: ReadonlySet<string>, chosen: readonly Restorable[]): string | undefined {
    const places = new PathIndex(chosen.map(({ change: { resource = '', path } }) => ({ path: [resource, ...path] })));
    // What lies inside an element comes back with it.
    const inside = this.#open().filter(({ resource, path }) => places.holding([resource, ...path]));
    const covered = new Set([...chosen.map(({ subject }) => subject), ...inside.map(subjectAt)]);
    const stale = new Set([...ticked].filter((subject) => !covered.has(subject)));
    if (stale.size === 0) return undefined;
    return sentences(
      `Of what was ticked, ${count(stale.size, 'difference')} cannot be restored now.`,
      this.#restore.items.find(({ subject }) => stale.has(subject))?.blockedReason ??
        'What is held, ignored or already put right is left out of every repair.',
      'Choose again from what the service shows.',
    );
  }

  readonly #open = once((): Break[] =>
    this.#report.resources.flatMap((one) => openPaths(one).map((path) => ({ resource: one.key, path }))),
  );

  /** The page can tick only what the report lists. */
  readonly #selectable = once((): string[] | undefined => {
    const open = new Set(this.#open().map(subjectAt));
    const subjects = unique(this.#possible.map(({ subject }) => subject)).filter((subject) => open.has(subject));
    return subjects.length > 0 ? subjects : undefined;
  });

  #action({ id, label }: Pick<Action, 'id' | 'label'>, chosen: Restorable[], stale?: string): RestoreAction {
    const { problem, ends, compile, draft } = this.#restore;
    const { items, obstacle: unmet } = withPrerequisites(chosen, this.#restore, this.#whyOffLimits);
    const obstacle = stale ?? (chosen.length === 0 ? NOTHING_CHOSEN : unmet);
    const included = new Set(items.map(({ subject }) => subject));
    const restored = this.#possible.map(({ subject }) => subject).filter((subject) => included.has(subject));
    const named = chosen.length > 0 ? chosen : this.#possible;
    const offer = { problem: problem?.(named) ?? worstOf(named, this.#report), selectable: this.#selectable() };
    const { name } = this.#report;
    const served = (): Compiled => {
      const compiled = compile(
        items,
        this.#restore.items.filter(({ blockedReason }) => blockedReason),
      );
      const left = this.#possible.length - restored.length;
      const rest = left > 0 ? `That leaves ${count(left, 'difference')} in force.` : 'Everything else stays as it is.';
      return {
        ...completed(compiled, items, obstacle),
        title: titleOf(label, chosen.length, name),
        effect: sentences(compiled.effect, rest),
        needsTypedName: compiled.needsTypedName || items.some(isRemoval),
      };
    };
    const asDraft = { ...offer, id: `${id}-draft`, label: 'Leave as draft', resolves: [] };
    return {
      ...offer,
      id,
      label,
      group: this.#id,
      resolves: unique([...restored, ...(ends && items.length > 0 ? ends(items) : [])]),
      compile: served,
      draft:
        draft && items.some(draft.holds)
          ? { ...asDraft, compile: () => drafted(draft, items, name, obstacle) }
          : undefined,
    };
  }
}

function drafted(draft: Draft, items: readonly Restorable[], name: string, obstacle?: string): Compiled {
  const held = items.filter(draft.holds);
  const { warnings = [], ...compiled } = draft.compile(held);
  const leftOut = `A draft cannot hold what has no version, so that leaves out ${count(items.length - held.length, 'difference')}.`;
  return {
    ...completed(compiled, held, obstacle),
    title: `Restore ${count(held.length, 'difference')} in a draft of ${name}`,
    warnings: held.length < items.length ? [...warnings, leftOut] : warnings,
    isDraftOnly: true,
  };
}

function completed(compiled: Restoring, items: readonly Restorable[], obstacle: string | undefined): Restoring {
  const fromState = items.filter(({ isFromVersion }) => !isFromVersion).map(({ change }) => change);
  return { ...compiled, fromState, obstacle: obstacle ?? compiled.obstacle };
}

function isRemoval({ change }: Restorable): boolean {
  return change.to === undefined;
}

function isProposed(item: Restorable): boolean {
  return !isRemoval(item) && !item.needsChoosing;
}

function titleOf(label: string, chosen: number, name: string): string {
  if (label !== 'Restore') return `${label} on ${name}: ${count(chosen, 'change')}`;
  return chosen > 0 ? `Restore ${count(chosen, 'difference')} on ${name}` : `Restore ${name}`;
}

/** An offer's words are not masked again if a value later turns out to be secret, so they quote no text. */
function worstOf(items: readonly Restorable[], report: ServiceReport): string {
  const ranks = new Map(headlinesOf(report).map(({ subject }, rank) => [subject, rank]));
  const [worst] = items.toSorted((a, b) => (ranks.get(a.subject) ?? 0) - (ranks.get(b.subject) ?? 0));
  const { path = [], from: live, to: state } = worst?.change ?? {};
  const kind = state === undefined ? 'added' : live === undefined ? 'removed' : 'changed';
  const line =
    typeof state === 'string' || typeof live === 'string'
      ? `${formatPath(path)}: ${kind}`
      : describeDifference({ path, kind, state, live, severity: 'info' });
  const isAbsorbed = report.resources.some(({ key, absorbed }) =>
    absorbed.some((difference) => subjectOf(key, difference) === worst?.subject),
  );
  return `${line}${isAbsorbed ? ' (absorbed into state)' : ''}${items.length > 1 ? `, and ${items.length - 1} more` : ''}`;
}
