// The things that Restore can put back one by one, and why it cannot put back the others.

import { withAhead } from '../../../core/diff/ahead.ts';
import { type Difference, describeDifference } from '../../../core/diff/difference.ts';
import { type ResourceReport, subjectOf } from '../../../core/diff/report.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { type Group, group, hasUnreadable, type Path, type Value, valueAt } from '../../../core/value/value.ts';
import { SHAPES } from '../fields/layouts.ts';
import type { Row, Table } from '../fields/rows.ts';
import { type ArmId, titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { OVERLAY } from '../kinds/index.ts';
import { DEFAULT_DOMAIN, type Profile, STEERING } from '../profile.ts';
import { withEdits, withPart } from './edits.ts';
import { hasUnmapped, placeOf, whyUnsafeToWrite } from './losses.ts';
import { reportAbout, type Situation } from './situation.ts';

export const MISSING = { rule: 'resource-missing', path: [] };

/** One thing that can be ticked. */
export interface Item {
  id: ArmId;
  /** Empty for a whole object. */
  path: Path;
  subject: string;
  summary: string;
  /** It removes what only live has, or switches the default domain on. */
  needsChoosing: boolean;
  isRemoval?: boolean;
  /** Why it cannot be restored, and what to do instead. */
  blockedReason?: string;
  warning?: string;
  apply(profile: Profile): Profile;
}

export function itemsIn(situation: Situation): Item[] {
  return [...situation.declared.values()].flatMap((state) => {
    const report = reportAbout(situation, state.id);
    if (!report) return [];
    if (!situation.live.parts.has(state.id.key))
      return recreation(state, withAhead(state.fields, [], report), report, situation);
    return [...report.differences, ...report.absorbed].map((difference) =>
      correction(state, { ...difference, state: withAhead(difference.state, difference.path, report) }, situation),
    );
  });
}

function correction(declared: Declared, difference: Difference, situation: Situation): Item {
  const { id, layout, owner } = declared;
  const { path, kind, state, live } = difference;
  const rows = rowsAlong(SHAPES[layout].fields, path);
  const reason = rows.some(({ isFixed }) => isFixed)
    ? 'cannot be changed in place by Driftline. An apply restores it, and may replace the object'
    : (whyNotPlanned([[path[0] ?? '', state]]) ?? whyNotWritten(state, declared));
  const isWholeBlock = rows.at(-1)?.type === 'block';
  return {
    id,
    path,
    subject: subjectOf(owner.key, difference),
    summary: `${id.name} › ${describeDifference(difference)}`,
    needsChoosing: kind === 'added' || (path[0] === DEFAULT_DOMAIN && live === false),
    isRemoval: kind === 'added',
    blockedReason: reason ? `Not restored: ${placeOf(id, path)} ${reason}.` : whyUnsafeToWrite(id, situation),
    apply: (profile) => withEdits(profile, id.key, { path, to: state ?? (isWholeBlock ? group([]) : undefined) }),
  };
}

function recreation(state: Declared, fields: Group, report: ResourceReport, { live }: Situation): Item[] {
  const { id, owner } = state;
  if (!report.findings.some(({ rule }) => rule === MISSING.rule) || !id.parent || live.parts.size === 0) return [];
  // A secret needs its vault's id, which state does not have.
  const isPartial = id.kind === 'secret' || owner.kind === OVERLAY;
  const reason = isPartial ? PARTIAL : (whyNotPlanned(Object.entries(fields.entries)) ?? whyNotWritten(fields, state));
  return [
    {
      id,
      path: [],
      subject: subjectOf(owner.key, MISSING),
      summary: `The ${titleOf(id)} was deleted`,
      needsChoosing: false,
      blockedReason: reason && `Not recreated: ${titleOf(id)} ${reason}.`,
      warning:
        id.kind === 'origin-group' && valueAt(fields, 'authentication') === undefined
          ? `State does not say whether ${titleOf(id)} had authentication towards its origins. If it had, set that again.`
          : undefined,
      apply: (profile) => withPart(profile, { ...state, fields }),
    },
  ];
}

const PARTIAL = 'is not described fully enough by its state. An apply restores it';

function whyNotPlanned(fields: readonly (readonly [string, Value | undefined])[]): string | undefined {
  const [name] = fields.find(([name, value]) => STEERING.includes(name) && digestsIn(value).length > 0) ?? [];
  return name && `cannot be planned safely while ${name} is masked. An apply restores it`;
}

function whyNotWritten(value: Value | undefined, { fields }: Declared): string | undefined {
  if (hasUnreadable(value)) return 'holds a value that Driftline cannot open. An apply restores it';
  if (digestsIn(value).some((digest) => !digestsIn(fields).includes(digest)))
    return 'holds a secret that state no longer has, and Driftline keeps none. An apply restores it from the code';
  return hasUnmapped(value) ? PARTIAL : undefined;
}

function rowsAlong(table: Table, [name = '', ...rest]: Path): Row[] {
  const row = table[name];
  if (!row) return [];
  return 'fields' in row ? [row, ...rowsAlong(row.fields, row.type === 'block' ? rest : rest.slice(1))] : [row];
}
