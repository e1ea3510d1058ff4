// From what a CDN can put back, and what was ticked, to the actions that do it.

import { unique } from '../../../core/collections.ts';
import { describeDifference, formatPath } from '../../../core/diff/difference.ts';
import { subjectAt } from '../../../core/diff/hostnames.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { Break, ServiceReport } from '../../../core/diff/report.ts';
import { headlinesOf } from '../../../core/diff/verdict.ts';
import { termInSentence } from '../../../core/text/terms.ts';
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

export type Preparing = { selection?: readonly string[] };

export const RESTORE = 'restore';

const NOTHING_CHOSEN =
  'Nothing is chosen. What could do harm, such as removing what only live has, is restored only when it is ticked.';

/** Without `preparing`, only those that a scan offers. */
export function restoreActions(
  restore: Restore,
  report: ServiceReport,
  whyOffLimits: WhyOffLimits,
  preparing?: Preparing,
): RestoreAction[] {
  const { id: group = RESTORE, problem, ends, compile, draft } = restore;
  const possible = restore.items.filter(({ blockedReason }) => !blockedReason);
  if (possible.length === 0) return [];
  const blocked = restore.items.filter(({ blockedReason }) => blockedReason);
  const buttons = (restore.buttons ?? [{ id: group, label: 'Restore' }]).map(({ id, label, has }) => ({
    id,
    label,
    own: has ? possible.filter(has) : possible,
  }));
  const open = report.resources.flatMap((one) => openPaths(one).map((path) => ({ resource: one.key, path })));
  // The page can tick only what the report lists.
  const listed = new Set(open.map(subjectAt));
  const selectable = unique(subjectsOf(possible)).filter((subject) => listed.has(subject));

  function action({ id, label }: Pick<Action, 'id' | 'label'>, chosen: Restorable[], stale?: string): RestoreAction {
    const { items, obstacle: unmet } = withPrerequisites(chosen, restore, whyOffLimits);
    const obstacle = stale ?? (chosen.length === 0 ? NOTHING_CHOSEN : unmet);
    const included = new Set(subjectsOf(items));
    const restored = subjectsOf(possible).filter((subject) => included.has(subject));
    const named = chosen.length > 0 ? chosen : possible;
    const offer = {
      problem: problem?.(named) ?? worstOf(named, report),
      selectable: selectable.length > 0 ? selectable : undefined,
    };
    const asDraft = { ...offer, id: `${id}-draft`, label: 'Leave as draft', resolves: [] };
    return {
      ...offer,
      id,
      label,
      group,
      resolves: unique([...restored, ...(ends && items.length > 0 ? ends(items) : [])]),
      compile(): Compiled {
        const compiled = compile(items, blocked);
        const left = possible.length - restored.length;
        const rest =
          left > 0 ? `That leaves ${count(left, 'difference')} in force.` : 'Everything else stays as it is.';
        return {
          ...completed(compiled, items, obstacle),
          title: titleOf(label, chosen.length, report.name),
          effect: sentences(compiled.effect, rest),
          needsTypedName: compiled.needsTypedName || items.some(isRemoval),
        };
      },
      draft:
        draft && items.some(draft.holds)
          ? { ...asDraft, compile: () => drafted(draft, items, report.name, obstacle) }
          : undefined,
    };
  }

  // With a selection, the buttons are one repair under several ids.
  const selection = preparing?.selection;
  const offers = selection ? [] : offered(buttons).map((button) => action(button, button.own.filter(isProposed)));
  if (!preparing) return offers;
  const ticked = new Set(selection);
  const chosen = possible.filter(({ subject }) => ticked.has(subject));
  const stale = whyStale(ticked, chosen, restore, open);
  const others = buttons
    .filter(({ id, own }) => selection || (own.length > 0 && !offers.some((offer) => offer.id === id)))
    .map(({ id, label }, index) => ({
      ...action({ id, label: buttons.length > 1 ? 'Restore selected' : label }, chosen, stale),
      isPossible: () => index === 0 && chosen.length > 0 && !stale,
    }));
  const all = action({ id: `${group}-all`, label: 'Restore everything' }, possible);
  const isMore = [...offers, ...others][0]?.resolves.length !== all.resolves.length;
  const groupLabel = `Restore every difference${possible.some(isRemoval) ? ', removals included' : ''}`;
  return [...offers, ...others, { ...all, groupLabel, isPossible: () => isMore }];
}

/** A button that would restore nothing by itself is offered only if it is the only one. */
function offered<Button extends { own: Restorable[] }>(buttons: readonly Button[]): Button[] {
  const proposing = buttons.filter(({ own }) => own.some(isProposed));
  return proposing.length > 0 ? proposing : buttons.filter(({ own }) => own.length > 0).slice(0, 1);
}

/** The rest of a selection may do harm without what has dropped out of it, so none of it runs. */
function whyStale(
  ticked: ReadonlySet<string>,
  chosen: Restorable[],
  { items }: Restore,
  open: Break[],
): string | undefined {
  const places = new PathIndex(chosen.map(({ change: { resource = '', path } }) => ({ path: [resource, ...path] })));
  // What lies inside an element comes back with it.
  const inside = open.filter(({ resource, path }) => places.holding([resource, ...path]));
  const covered = new Set([...subjectsOf(chosen), ...inside.map(subjectAt)]);
  const stale = new Set([...ticked].filter((subject) => !covered.has(subject)));
  if (stale.size === 0) return undefined;
  return sentences(
    `Of what was ticked, ${count(stale.size, 'difference')} cannot be restored now.`,
    items.find(({ subject }) => stale.has(subject))?.blockedReason ??
      'What is held, ignored or already put right is left out of every repair.',
    'Choose again from what the service shows.',
  );
}

function subjectsOf(items: readonly Restorable[]): string[] {
  return items.map(({ subject }) => subject);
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
  return `${line}${isAbsorbed ? ` (${termInSentence('absorbed')})` : ''}${items.length > 1 ? `, and ${items.length - 1} more` : ''}`;
}
