import { type Difference, describeDifference, formatPath } from '../../../core/difference.ts';
import type { RepairPlan } from '../../../core/repair.ts';
import { type ResourceReport, subjectOf } from '../../../core/report.ts';
import { group, keysAt, type Path } from '../../../core/value.ts';
import { count } from '../../../core/words.ts';
import { SHAPES } from '../fields/layouts.ts';
import type { Row, Table } from '../fields/rows.ts';
import { titleOf } from '../ids.ts';
import { DEFAULT_DOMAIN, type Profile } from '../profile.ts';
import type { Declared } from '../state/declared.ts';
import { OVERLAY } from '../state/recognise.ts';
import { UNREAD } from '../state/unread.ts';
import { isMasked, withEdits, withPart } from './edits.ts';
import { planOf, withChoices } from './proposal.ts';
import { reportAbout, type Situation } from './situation.ts';

/** One thing that can be ticked. */
interface Item {
  subject: string;
  summary: string;
  /** It removes what only live has, or switches the default domain on. */
  needsChoosing: boolean;
  isRemoval?: boolean;
  /** Why it cannot be restored. */
  hindrance?: string;
  apply(profile: Profile): Profile;
}

const MASKED = 'holds a secret, which Driftline does not keep';

export function planRestore(situation: Situation, selection: readonly string[] | undefined): RepairPlan[] {
  const items = [...situation.declared.values()].flatMap((state) => itemsOf(state, situation));
  const possible = items.filter(({ hindrance }) => !hindrance);
  const hindrances = items.flatMap(({ hindrance }) => (hindrance ? [`${hindrance} An apply restores it.`] : []));
  if (possible.length === 0 && hindrances.length === 0) return [];

  const restoring = (id: string, chosen: readonly Item[], title: string): RepairPlan => {
    const left = possible.filter((item) => !chosen.includes(item));
    const [first, ...more] = chosen.length > 0 ? chosen : items;
    const nothing =
      possible.length > 0
        ? 'Nothing is chosen. Removing what only live has, or switching a default domain on, takes ticking it.'
        : hindrances[0];
    return planOf(situation, {
      id,
      label: 'Restore',
      problem: `${first?.summary}${more.length > 0 ? `, and ${more.length} more` : ''}`,
      title,
      selectable: possible.map(({ subject }) => subject),
      target: chosen.reduce<Profile>((profile, item) => item.apply(profile), situation.live.parts),
      obstacle: chosen.length === 0 ? nothing : undefined,
      effect:
        left.length > 0
          ? `Only these values go back to what state says. That leaves ${count(left.length, 'difference')} in force beside them.`
          : 'These values go back to what state says, and everything else stays as it is.',
      warnings: hindrances,
      needsTypedName: chosen.some(({ isRemoval }) => isRemoval),
    });
  };
  const { name } = situation.report;
  const chosen = possible.filter((item) => selection?.includes(item.subject) ?? !item.needsChoosing);
  const proposed = restoring(
    'restore',
    chosen,
    chosen.length > 0 ? `Restore ${count(chosen.length, 'difference')} on ${name}` : `Restore ${name}`,
  );
  if (chosen.length === possible.length) return [proposed];
  return withChoices(proposed, [
    restoring('restore-all', possible, `Restore every difference on ${name}, removals included`),
  ]);
}

function itemsOf(state: Declared, situation: Situation): Item[] {
  const report = reportAbout(situation, state.id);
  if (!report) return [];
  if (!situation.live.parts.has(state.id.key)) return recreation(state, report, situation);
  return [...report.differences, ...report.absorbed].map((difference) => correction(state, difference));
}

function correction({ id, layout, owner }: Declared, difference: Difference): Item {
  const { path, kind, state, live } = difference;
  const rows = rowsAlong(SHAPES[layout].fields, path);
  const reason = isMasked(state)
    ? MASKED
    : rows.some(({ isFixed }) => isFixed)
      ? 'cannot be changed in place'
      : undefined;
  const isWholeBlock = rows.at(-1)?.type === 'block';
  return {
    subject: subjectOf(owner.key, difference),
    summary: `${id.name} › ${describeDifference(difference)}`,
    needsChoosing: kind === 'added' || (path[0] === DEFAULT_DOMAIN && live === false),
    isRemoval: kind === 'added',
    hindrance: reason && `Not restored: ${formatPath(path)} of ${titleOf(id)} ${reason}.`,
    apply: (profile) => withEdits(profile, id.key, { path, to: state ?? (isWholeBlock ? group([]) : undefined) }),
  };
}

function recreation(state: Declared, report: ResourceReport, { live }: Situation): Item[] {
  const { id, owner } = state;
  const finding = report.findings.find(({ rule }) => rule === 'resource-missing');
  if (!finding || !id.parent || live.parts.size === 0) return [];
  const reason = whyNotRecreated(state);
  return [
    {
      subject: subjectOf(owner.key, finding),
      summary: `The ${titleOf(id)} was deleted`,
      needsChoosing: false,
      hindrance: reason && `Not recreated: ${titleOf(id)} ${reason}.`,
      apply: (profile) => withPart(profile, state),
    },
  ];
}

function whyNotRecreated({ id, fields, owner }: Declared): string | undefined {
  if (isMasked(fields)) return MASKED;
  const isUnmapped = ['unmapped_actions', 'unmapped_conditions', UNREAD].some(
    (name) => keysAt(fields, name).length > 0,
  );
  // A secret needs its vault's id, which state does not have.
  const isPartial = id.kind === 'secret' || owner.kind === OVERLAY;
  return isUnmapped || isPartial ? 'is not described fully enough by its state' : undefined;
}

function rowsAlong(table: Table, [name = '', ...rest]: Path): Row[] {
  const row = table[name];
  if (!row) return [];
  return 'fields' in row ? [row, ...rowsAlong(row.fields, row.type === 'block' ? rest : rest.slice(1))] : [row];
}
