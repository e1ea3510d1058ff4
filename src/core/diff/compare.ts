import type { CollectionField, Field, FieldTable, ScalarField } from '../value/fields.ts';
import { own } from '../value/json.ts';
import {
  type Group,
  isBlank,
  isGroup,
  isSameValue,
  isSecret,
  isUnknown,
  isUnknownKey,
  isUnreadable,
  keysAt,
  type Path,
  UNKNOWN,
  type Value,
  valueAt,
} from '../value/value.ts';
import type { Difference } from './difference.ts';
import type { Comparison } from './report.ts';
import type { Severity } from './severity.ts';

/** Where the walk is, and what it has found so far. */
interface Place {
  path: Path;
  severity: Severity;
  found: Comparison;
  /** The sides are before and after an apply. */
  isPlanned?: boolean;
}

/** Compares two sides in normal form. Elements pair by key, so one edit is one difference. */
export function compare(table: FieldTable, state: Group, live: Group): Comparison {
  const found: Comparison = { differences: [], notCompared: [], cosmetic: [] };
  compareFields(table, state, live, { path: [], severity: 'medium', found });
  return found;
}

/** Compares the sides of a planned change. Something that is created or deleted has only one. */
export function comparePlanned(table: FieldTable, before: Group | undefined, after: Group | undefined): Comparison {
  const found: Comparison = { differences: [], notCompared: [], cosmetic: [] };
  const place: Place = { path: [], severity: 'medium', found, isPlanned: true };
  if (before && after) compareFields(table, before, after, place);
  else listFields(table, before, after, place);
  return found;
}

/** A collection is listed element by element, as it is where both sides exist. */
function listFields(table: FieldTable, before: Group | undefined, after: Group | undefined, place: Place): void {
  for (const [name, field] of Object.entries(table)) {
    const value = valueAt(before ?? after, name);
    if ((field.uncompared && !field.isPlanned) || value === undefined || !isSetTo(field, value)) continue;
    const within = inside(place, name, field.severity);
    const parts = field.type === 'collection' && isGroup(value) ? Object.entries(value.entries) : undefined;
    for (const [at, part] of parts?.map(([key, element]) => [inside(within, key), element] as const) ?? [
      [within, value],
    ])
      report(at, before ? { kind: 'removed', state: part } : { kind: 'added', live: part });
  }
}

function compareFields(table: FieldTable, state: Value, live: Value, place: Place): void {
  for (const [name, field] of Object.entries(table)) {
    if (field.uncompared && !(field.isPlanned && place.isPlanned)) continue;
    compareField(field, valueAt(state, name), valueAt(live, name), inside(place, name, field.severity));
  }
}

function compareField(field: Field, state: Value | undefined, live: Value | undefined, place: Place): void {
  if (state === undefined) {
    if (live !== undefined && isSetTo(field, live)) skip(place, 'The provider that wrote the state has no such field.');
  } else if (isUnreadable(state)) {
    skip(place, state.reason);
  } else if (live === undefined) {
    if (isSetTo(field, state)) skip(place, 'The CDN does not report it.');
  } else if (isUnreadable(live)) {
    skip(place, live.reason);
  } else if (isUnknown(live)) {
    report(place, { kind: 'changed', state, live });
  } else if (!place.isPlanned && field.leftToCdn?.(state)) {
    if (isSetTo(field, live)) skip(place, 'State leaves it to the CDN.');
  } else if (field.type === 'block') {
    if (isBlank(state) === isBlank(live)) compareFields(field.fields, state, live, place);
    else if (isBlank(state)) report(place, { kind: 'added', live });
    else report(place, { kind: 'removed', state });
  } else if (field.type === 'collection') {
    compareElements(field, state, live, place);
  } else if (field.type === 'tree') {
    if (isGroup(state) && isGroup(live)) merge(place.found, field.compare(state, live, place.path));
  } else if (field.type === 'set') {
    // A masked set is one digest, so it can only differ as a whole.
    if (!isSecret(state) && !isSecret(live)) compareMembers(keysAt(state), keysAt(live), place);
    else if (!isSameValue(state, live)) report(place, { kind: 'changed', state, live });
  } else if (field.type === 'map') {
    compareItems(state, live, place);
  } else if (isSecret(live) && field.isChecksum?.(state)) {
    skip(place, 'State has only a checksum of it, and it holds a secret.');
  } else if (!isEquivalent(field, state, live)) {
    report(place, { kind: 'changed', state, live });
  }
}

function compareElements(field: CollectionField, state: Value, live: Value, place: Place): void {
  const hasUnknown = keysAt(live).some(isUnknownKey);
  pairByKey(state, live, (key, before, after) => {
    const element = inside(place, key);
    if (before !== undefined && after !== undefined) return compareFields(field.fields, before, after, element);
    if (before !== undefined) return report(element, lost(before, hasUnknown));
    const owner = place.isPlanned ? undefined : field.ownedElsewhere?.(key);
    return owner ? skip(element, owner) : report(element, { kind: 'added', live: after });
  });
}

function compareItems(state: Value, live: Value, place: Place): void {
  pairByKey(state, live, (key, before, after) => {
    if (isSameValue(before, after)) return;
    if (after === undefined) report(inside(place, key), { kind: 'removed', state: before });
    else if (isUnreadable(before)) skip(inside(place, key), before.reason);
    else if (before === undefined) report(inside(place, key), { kind: 'added', live: after });
    else report(inside(place, key), { kind: 'changed', state: before, live: after });
  });
}

function compareMembers(state: string[], live: string[], place: Place): void {
  const [inState, inLive] = [new Set(state), new Set(live)];
  const hasUnknown = live.some(isUnknownKey);
  for (const member of state) if (!inLive.has(member)) report(inside(place, member), lost(member, hasUnknown));
  for (const member of live.filter((one) => !inState.has(one)))
    report(inside(place, member), { kind: 'added', live: isUnknownKey(member) ? UNKNOWN : member });
}

/** Beside an element whose key is unknown, one that seems to be gone may be that very element. */
function lost(state: Value, hasUnknown: boolean): Omit<Difference, 'path' | 'severity'> {
  return hasUnknown ? { kind: 'changed', state, live: UNKNOWN } : { kind: 'removed', state };
}

function merge(found: Comparison, { differences, notCompared, cosmetic, tree, livePaths, beside }: Comparison): void {
  found.differences.push(...differences);
  found.notCompared.push(...notCompared);
  found.cosmetic.push(...cosmetic);
  if (tree) found.tree = tree;
  if (beside?.length) found.beside = [...(found.beside ?? []), ...beside];
  if (livePaths?.length) found.livePaths = [...(found.livePaths ?? []), ...livePaths];
}

function pairByKey(state: Value, live: Value, visit: (key: string, state?: Value, live?: Value) => void): void {
  const before = isGroup(state) ? state.entries : {};
  const after = isGroup(live) ? live.entries : {};
  for (const key of [...new Set([...Object.keys(before), ...Object.keys(after)])].sort()) {
    visit(key, own(before, key), own(after, key));
  }
}

function isEquivalent(field: ScalarField, state: Value, live: Value): boolean {
  if (isSameValue(state, live)) return true;
  return typeof state !== 'object' && typeof live !== 'object' && field.equivalent?.(state, live) === true;
}

function isSetTo(field: Field, value: Value): boolean {
  return !isBlank(value) && !(field.type === 'string' && value === field.canonical?.(''));
}

function inside(place: Place, key: string, severity: Severity = place.severity): Place {
  return { path: [...place.path, key], severity, found: place.found, isPlanned: place.isPlanned };
}

function report({ path, severity, found }: Place, change: Omit<Difference, 'path' | 'severity'>): void {
  found.differences.push({ path, ...change, severity });
}

function skip({ path, found }: Place, reason: string): void {
  found.notCompared.push({ path, reason });
}
