// The smallest changes that turn one piece of code into another.
import type { CodeChange, CodeStep } from '../code/code.ts';
import { isSameList, unique } from '../collections.ts';
import { canonicalJson } from '../value/json.ts';
import { type Attribute, type Expression, is, isNote, type List, list, type Mapping, mapping } from './syntax.ts';

type Place = Omit<CodeChange, 'value'>;

export interface Changes {
  changes: CodeChange[];
  /** What the same places held before, as far as that is known. */
  recorded: CodeChange[];
  /** Why the changes are not all that it takes. */
  obstacles: string[];
}

/** A partial mapping says nothing of the members that it leaves out. */
const UNSAID = Symbol('unsaid');
type Side = Expression | undefined | typeof UNSAID;

export function changesBetween(address: string, before: Mapping, after: Mapping): Changes {
  const found: Changes = { changes: [], recorded: [], obstacles: instructionsIn(after) };
  compare({ address, path: [] }, before, after, found);
  return found;
}

function compare(at: Place, before: Side, after: Side, found: Changes): void {
  if (after === UNSAID) return;
  if (is('json', before) && is('json', after)) compare(at, before.document, after.document, found);
  else if (is('mapping', after) && is('mapping', before)) compareMembers(at, before, after, found);
  else if (is('mapping', after) && after.isPartial) compareMembers(at, mapping([]), after, found);
  else if (hasElements(before) || hasElements(after)) compareElements(at, before, after, found);
  else if (is('list', before) && is('list', after)) compareItems(at, before, after, found);
  else if (before === UNSAID || !isSame(before, after)) replace(at, before, after, found);
}

function compareMembers(at: Place, before: Mapping, after: Mapping, found: Changes): void {
  const [was, now] = [membersOf(before), membersOf(after)];
  const sideOf = (members: typeof was, { isPartial }: Mapping, name: string): Side =>
    members.has(name) || !isPartial ? (members.get(name)?.value ?? undefined) : UNSAID;
  for (const name of unique([...now.keys(), ...was.keys()])) {
    const isBlock = (now.get(name) ?? was.get(name))?.isBlock;
    // What both sides say to remove may be in the code all the same.
    const isNeedless = was.has(name) && now.has(name) && !was.get(name) && !now.get(name);
    const earlier = isNeedless ? UNSAID : sideOf(was, before, name);
    compare(into(at, name, isBlock), earlier, sideOf(now, after, name), found);
  }
}

/** One that is to go has no attribute. */
function membersOf({ members }: Mapping): Map<string, Attribute | undefined> {
  return new Map(
    members.flatMap((member): [string, Attribute | undefined][] =>
      isNote(member) ? (member.hint?.removes ?? []).map((name) => [name, undefined]) : [[member.name, member]],
    ),
  );
}

function compareElements(at: Place, before: Side, after: Side, found: Changes): void {
  const [was, now] = [elementsOf(before), elementsOf(after)];
  for (const key of unique([...was.keys(), ...now.keys()])) {
    const [from, to] = [was.get(key), now.get(key)];
    if (isSame(from, to)) continue;
    const [step, next] = [(from ?? to)?.element?.step, (to ?? from)?.element?.step];
    if (step === undefined || next === undefined) {
      found.obstacles.push(`Driftline cannot tell which ${at.path.at(-1)} in the code is meant.`);
    } else if (typeof step === 'number' || canonicalJson(step) === canonicalJson(next)) {
      compare(into(at, step, at.isBlock), from, to, found);
    } else {
      // What tells it from the others is what changes.
      replace(into(at, step, at.isBlock), from, undefined, found);
      replace(into(at, next, at.isBlock), undefined, to, found);
    }
  }
}

function elementsOf(side: Side): Map<string, Mapping> {
  const items = is('list', side) ? side.items : [];
  return new Map(
    items.flatMap((item) => (!isNote(item) && is('mapping', item) && item.element ? [[item.element.key, item]] : [])),
  );
}

function hasElements(side: Side): boolean {
  return elementsOf(side).size > 0;
}

/** Plain items come and go one by one, and a new one goes last. Any other list is written anew. */
function compareItems(at: Place, before: List, after: List, found: Changes): void {
  if (isSame(before, after)) return;
  const [was, now] = [before.items.filter(isPlain), after.items.filter(isPlain)];
  const [had, has] = [new Set(was), new Set(now)];
  const added = now.filter((item) => !had.has(item));
  const staying = before.isOrdered ? was.filter((item) => has.has(item)) : now.filter((item) => had.has(item));
  const isInOrder = !after.isOrdered || isSameList([...staying, ...added], now);
  const isByMember = had.size > 0 && had.size === before.items.length && has.size === after.items.length && isInOrder;
  if (!isByMember) {
    replace(at, before, after, found);
    return;
  }
  for (const item of was) if (!has.has(item)) replace(into(at, { member: String(item) }), item, undefined, found);
  for (const item of added) replace(into(at, { member: String(item) }), undefined, item, found);
}

function replace(at: Place, before: Side, after: Expression | undefined, found: Changes): void {
  found.changes.push(after === undefined ? at : { ...at, value: bare(after) });
  if (before === UNSAID || hasSecret(before)) return;
  found.recorded.push(before === undefined ? at : { ...at, value: bare(before) });
}

function into({ address, path, blockDepth }: Place, step: CodeStep, isBlock?: boolean): Place {
  const at = { address, path: [...path, step] };
  return isBlock ? { ...at, isBlock, blockDepth: at.path.length } : { ...at, ...(blockDepth && { blockDepth }) };
}

/** Without what only a snippet's reader or this comparison needs. */
function bare(value: Expression): Expression {
  if (is('json', value)) return { kind: 'json', document: bare(value.document) };
  if (is('list', value)) return list(value.items.flatMap((item) => (isNote(item) ? [] : [bare(item)])));
  if (!is('mapping', value)) return value;
  const attributes = value.members.filter((member) => member.kind === 'attribute');
  return mapping(attributes.map(({ remark: _, ...member }) => ({ ...member, value: bare(member.value) })));
}

function partsOf(side: Side): List['items'] {
  if (is('json', side)) return [side.document];
  if (is('list', side)) return side.items;
  return is('mapping', side) ? side.members.map((member) => (isNote(member) ? member : member.value)) : [];
}

function instructionsIn(value: Expression): string[] {
  return partsOf(value).flatMap((part) => (!isNote(part) ? instructionsIn(part) : part.hint ? [] : [part.text]));
}

function hasSecret(side: Side): boolean {
  return is('variable', side) || is('template', side) || partsOf(side).some((part) => !isNote(part) && hasSecret(part));
}

function isSame(a: Expression | undefined, b: Expression | undefined): boolean {
  return a === undefined || b === undefined ? a === b : canonicalJson(bare(a)) === canonicalJson(bare(b));
}

function isPlain(item: List['items'][number]): item is string | number {
  return typeof item === 'string' || typeof item === 'number';
}
