// The things that Restore can put back one by one, and why it cannot put back the others.

import { withAhead } from '../../../core/diff/ahead.ts';
import { type Difference, describeDifference } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { takingBack } from '../../../core/repair/change.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { type Group, group, type Path, type Value, valueAt } from '../../../core/value/value.ts';
import type { Restorable } from '../../kit/repair/driver.ts';
import { SHAPES } from '../fields/layouts.ts';
import type { Row, Table } from '../fields/rows.ts';
import { rootOf, titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { ASSOCIATION, OVERLAY } from '../kinds/index.ts';
import { DEFAULT_DOMAIN, STEERING } from '../profile.ts';
import type { PartEdit } from './edits.ts';
import { hasUnmapped, placeOf, whyUnsafeToWrite } from './losses.ts';
import { blindnessOf, differencesIn, reportAbout, type SettledProfile } from './settled.ts';

export const MISSING = { rule: 'resource-missing', path: [] };

export interface Item extends Restorable {
  edit: PartEdit;
  summary: string;
  warning?: string;
}

export function itemsIn(settled: SettledProfile): Item[] {
  const blindness = blindnessOf(settled);
  const items = settled.declared.all.flatMap((state) => {
    const report = reportAbout(settled, state.id);
    if (!report) return [];
    if (!settled.live.parts.has(state.id))
      return recreation(state, withAhead(state.fields, [], report), report, settled);
    const unsafe = whyUnsafeToWrite(state.id, settled);
    return differencesIn(report).map((difference) =>
      correction(state, { ...difference, state: withAhead(difference.state, difference.path, report) }, unsafe),
    );
  });
  return items.map((item) => ({ ...item, blockedReason: item.blockedReason ?? blindness }));
}

export function whyNoItem({ kind, status }: ResourceReport): string {
  if (kind === 'firewall-policy') return 'Driftline does not recreate a WAF policy. An apply does.';
  if (status === 'missing') return 'Driftline does not recreate a profile, or what a deleted one held. An apply does.';
  return kind === ASSOCIATION
    ? "No state records this route's own domains. Use Link domains on the route, or add the domain in the portal."
    : 'Driftline cannot tell what to write for it. An apply restores it.';
}

function correction({ id, layout, owner }: Declared, difference: Difference, unsafe: string | undefined): Item {
  const { path, state, live } = difference;
  const rows = rowsAlong(SHAPES[layout].fields, path);
  const reason = rows.some(({ isFixed }) => isFixed)
    ? 'cannot be changed in place by Driftline. An apply restores it, and may replace the object'
    : whyNotWritten([[path[0] ?? '', state]], state);
  const isWholeBlock = rows.at(-1)?.type === 'block';
  return {
    subject: subjectOf(owner.key, difference),
    change: takingBack(owner.key, difference),
    edit: { id, path, to: state ?? (isWholeBlock ? group([]) : undefined) },
    summary: `${id.name} › ${describeDifference(difference)}`,
    needsChoosing: path[0] === DEFAULT_DOMAIN && live === false,
    blockedReason: reason ? `Not restored: ${placeOf(id, path)} ${reason}.` : unsafe,
  };
}

function recreation({ id, owner }: Declared, fields: Group, report: ResourceReport, { live }: SettledProfile): Item[] {
  if (!report.findings.some(({ rule }) => rule === MISSING.rule) || !id.parent || !live.parts.has(rootOf(id)))
    return [];
  // A secret needs its vault's id, which state does not have.
  const isPartial = id.kind === 'secret' || owner.kind === OVERLAY;
  const reason = isPartial ? PARTIAL : whyNotWritten(Object.entries(fields.entries), fields);
  return [
    {
      subject: subjectOf(owner.key, MISSING),
      change: { resource: owner.key, path: [], to: fields },
      edit: { id, path: [], to: fields },
      summary: `The ${titleOf(id)} was deleted`,
      blockedReason: reason && `Not recreated: ${titleOf(id)} ${reason}.`,
      warning:
        id.kind === 'origin-group' && valueAt(fields, 'authentication') === undefined
          ? `State does not say whether ${titleOf(id)} had authentication towards its origins. If it had, set that again.`
          : undefined,
    },
  ];
}

const PARTIAL = 'is not described fully enough by its state. An apply restores it';

function whyNotWritten(fields: readonly [string, Value | undefined][], whole: Value | undefined): string | undefined {
  const [masked] = fields.find(([name, value]) => STEERING.includes(name) && digestsIn(value).length > 0) ?? [];
  if (masked) return `cannot be planned safely while ${masked} is masked. An apply restores it`;
  return hasUnmapped(whole) ? PARTIAL : undefined;
}

function rowsAlong(table: Table, [name = '', ...rest]: Path): Row[] {
  const row = table[name];
  if (!row) return [];
  return 'fields' in row ? [row, ...rowsAlong(row.fields, row.type === 'block' ? rest : rest.slice(1))] : [row];
}
