// A resource's changed attributes inside their enclosing blocks, derived from its field table.
import type { CodeStep } from '../code/code.ts';
import { groupBy } from '../collections.ts';
import { type Difference, formatPath } from '../diff/difference.ts';
import { hasPlaceholder, splitAtPlaceholders } from '../secrets/placeholder.ts';
import type { CollectionField, Field, FieldTable } from '../value/fields.ts';
import { own } from '../value/json.ts';
import {
  inWrittenOrder,
  isBlank,
  isGroup,
  isSet,
  keysAt,
  type Path,
  readableText,
  type Scalar,
  type Value,
  valueAt,
} from '../value/value.ts';
import { type Edit, type Keeping, withSide } from './keeping.ts';
import { keyAttributes } from './keys.ts';
import {
  type Attribute,
  attribute,
  type Expression,
  hint,
  list,
  type Mapping,
  type Member,
  mapping,
  type Note,
  note,
  partial,
} from './syntax.ts';
import { quoteJs } from './text.ts';

/** One field of one resource. */
export interface Slot {
  name: string;
  path: Path;
  field: Field;
  value: Value;
}

/** Where a provider's code is not what its table suggests. */
export interface Dialect {
  /** Has the last word on each attribute. */
  respell?(written: Attribute, slot: Slot): Member;
  /** Whether a new block has this attribute. Unless it says, blank ones are left out. */
  isWritten?(slot: Slot): boolean | undefined;
  /** What the provider gives an attribute that a new block leaves out. */
  defaultOf?(slot: Slot): Scalar | undefined;
  /** The attributes that an element's key is made of, where there are several and the table has none of them. */
  splitKey?(collection: Path, key: string): Record<string, string> | undefined;
  /** The members of a tree field's document. */
  tree?(slot: Slot, differences: readonly Difference[]): Expression;
}

const LONGEST_REMARK = 60;

export function membersFor(keeping: Keeping, dialect: Dialect = {}): Member[] {
  return new Writer(keeping, dialect).changedFields(keeping.table, [], keeping.differences);
}

export function keepByTable(keeping: Keeping): Edit[] {
  return [{ resource: keeping.resource, members: membersFor(keeping) }];
}

/** Sorts differences by the next key in their paths. */
export function below(at: Path, differences: readonly Difference[]): [string, Difference[]][] {
  const deeper = differences.filter(({ path }) => path.length > at.length);
  return [...groupBy(deeper, ({ path }) => path[at.length] ?? '')];
}

/** The difference that is about the thing at this path as a whole. */
export function exactly(at: Path, differences: readonly Difference[]): Difference | undefined {
  return differences.find(({ path }) => path.length === at.length);
}

class Writer {
  readonly #keeping: Keeping;
  readonly #dialect: Dialect;

  constructor(keeping: Keeping, dialect: Dialect) {
    this.#keeping = keeping;
    this.#dialect = dialect;
  }

  changedFields(table: FieldTable, at: Path, differences: readonly Difference[]): Member[] {
    return below(at, differences).map(([name, within]) => {
      const path = [...at, name];
      const field = own(table, name);
      const whole = exactly(path, within);
      const value = valueAt(this.#keeping.kept, ...path) ?? whole?.live;
      if (field && whole?.kind === 'removed') {
        const spelt = this.#keeping.nameOf(name, field);
        return hint(`Remove ${spelt}.`, spelt);
      }
      if (!field || value === undefined) return note(`${formatPath(path)} is not set in this resource.`);
      const slot = { name, path, field, value };
      if (whole?.kind === 'added') return this.#member(slot, this.#whole(slot));
      return this.#member(slot, this.#changed(slot, within), this.#remark(slot, within));
    });
  }

  #changed(slot: Slot, differences: readonly Difference[]): Expression {
    const { path, field } = slot;
    if (field.type === 'tree') return this.#dialect.tree?.(slot, differences) ?? null;
    if (field.type === 'block') return partial(mapping(this.changedFields(field.fields, path, differences)));
    if (field.type === 'collection')
      return partial(
        list(below(path, differences).map(([key, within]) => this.#changedElement(field, path, key, within))),
      );
    if (field.type !== 'map') return this.#whole(slot);
    const items = below(path, differences).map(([key, [difference]]) => {
      if (hasPlaceholder(key))
        return note(`An item whose key is a secret was ${difference?.kind}. Look it up at the CDN.`);
      return difference?.live === undefined
        ? hint(`Remove ${quoteJs(key)}.`, key)
        : { ...attribute(key, literal(difference.live, [...path, key])), remark: earlier(difference.state) };
    });
    return partial(mapping(items));
  }

  #changedElement(field: CollectionField, at: Path, key: string, differences: Difference[]): Mapping | Note {
    const path = [...at, key];
    const whole = exactly(path, differences);
    if (!whole) {
      const changed = this.changedFields(field.fields, path, differences);
      const element = valueAt(this.#keeping.kept, ...path);
      const identity = this.#identity(field, at, key, element);
      const telling = this.#isAmbiguous(at, key) ? this.#element(field, at, key, element).members : identity;
      const step = stepTo(withoutThoseIn(changed, telling), identity);
      return { ...partial(mapping([...withoutThoseIn(changed, identity), ...changed])), element: { key, step } };
    }
    if (whole.live !== undefined) return this.#element(field, at, key, whole.live);
    const identity = this.#identity(field, at, key, whole.state);
    const telling =
      this.#isAmbiguous(at, key) || identity.length === 0
        ? this.#element(field, at, key, whole.state).members
        : identity;
    const clauses = telling.flatMap((member) => (member.kind === 'attribute' ? clause(member) : []));
    return hint(`Remove the ${at.at(-1)}${clauses.length > 0 ? ` with ${clauses.join(', ')}` : ''}.`, key);
  }

  /** Where several share a key, only its content says which is meant. */
  #isAmbiguous(at: Path, key: string): boolean {
    return /#\d+$/.test(key) || valueAt(this.#keeping.resource.fields, ...at, `${key}#2`) !== undefined;
  }

  #whole({ path, field, value }: Slot): Expression {
    if (field.type === 'block') return mapping(this.#wholeFields(field.fields, path, value));
    if (field.type !== 'collection') return literal(value, path, field);
    return list(keysAt(value).map((key) => this.#element(field, path, key, valueAt(value, key))));
  }

  #element(field: CollectionField, at: Path, key: string, element: Value | undefined): Mapping {
    const identity = this.#identity(field, at, key, element);
    const members = [...identity, ...withoutThoseIn(identity, this.#wholeFields(field.fields, [...at, key], element))];
    const step = stepTo(this.#isAmbiguous(at, key) ? members : identity, identity);
    return { ...mapping(members), element: { key, step } };
  }

  #wholeFields(table: FieldTable, at: Path, owner: Value | undefined): Member[] {
    return Object.entries(table).flatMap(([name, field]) => {
      const value = valueAt(owner, name);
      if (value === undefined || field.uncompared) return [];
      const slot = { name, path: [...at, name], field, value };
      return (this.#dialect.isWritten?.(slot) ?? !isUnset(field, value)) ? this.#member(slot, this.#whole(slot)) : [];
    });
  }

  #identity(field: CollectionField, at: Path, key: string, element: Value | undefined): Member[] {
    const inTable = Object.entries(field.fields).filter(([name]) => keyAttributes(field).includes(name));
    if (inTable.length > 0) {
      const set = inTable.filter(([name]) => valueAt(element, name) !== '');
      return this.#wholeFields(Object.fromEntries(set), [...at, key], element);
    }
    const name = keyAttributes(field).find((candidate) => field.key({ [candidate]: key }) === key);
    const parts = this.#dialect.splitKey?.(at, key) ?? (name ? { [name]: key } : {});
    return Object.entries(parts).map(([part, value]) => attribute(this.#keeping.nameOf(part), value));
  }

  #member(slot: Slot, value: Expression, remark?: string): Member {
    const { name, field } = slot;
    const written = { ...attribute(this.#keeping.nameOf(name, field), value), isBlock: 'fields' in field, remark };
    if (this.#dialect.defaultOf?.(slot) === slot.value) written.isDefault = true;
    return this.#dialect.respell?.(written, slot) ?? written;
  }

  #remark({ path }: Slot, differences: readonly Difference[]): string | undefined {
    const value = valueAt(this.#keeping.kept, ...path);
    if (!isSet(value)) return earlier(exactly(path, differences)?.state);
    const before = valueAt(withSide(this.#keeping.kept, differences, 'state'), ...path);
    const inState = valueAt(this.#keeping.resource.fields, ...path);
    return earlier(isSet(before) && isSet(inState) ? { ...before, order: inState.order } : before);
  }
}

export function literal(value: Value, path: Path, field?: Field): Expression {
  if (typeof value !== 'object') return value;
  if (isSet(value)) return { ...list(inWrittenOrder(value)), isOrdered: value.order !== undefined };
  if (isGroup(value))
    return mapping(Object.entries(value.entries).map(([key, item]) => attribute(key, literal(item, [...path, key]))));
  const text = readableText(value);
  if (text !== undefined && canInterpolate(text)) {
    const lines = field?.type === 'set' ? text.split('\n') : undefined;
    return lines ? list(lines.map((line) => template(line, path))) : template(text, path);
  }
  const types = { int: 'number', bool: 'bool', set: 'list' } as const;
  return { kind: 'variable', path, type: own(types, field?.type ?? '') ?? 'string' };
}

/** A `$` before an interpolation would escape it. */
function canInterpolate(text: string): boolean {
  return !splitAtPlaceholders(text)
    .slice(0, -1)
    .some((part) => part.endsWith('$'));
}

function template(text: string, path: Path): Expression {
  return hasPlaceholder(text) ? { kind: 'template', parts: splitAtPlaceholders(text), path } : text;
}

/** By the texts among `telling`. Code cannot be searched for a key that is a secret or another resource's id. */
function stepTo(telling: readonly Member[], identity: readonly Member[]): CodeStep | undefined {
  if (identity.some((member) => member.kind === 'note' || typeof member.value === 'object')) return undefined;
  const isTelling = (member: Attribute): boolean =>
    typeof member.value === 'string' || identity.some((key) => key.kind === 'attribute' && key.name === member.name);
  const attributes = telling.filter((member) => member.kind === 'attribute').filter(isTelling);
  return { having: Object.fromEntries(attributes.map(({ name, value }) => [name, String(value)])) };
}

function isUnset(field: Field, value: Value): boolean {
  return isBlank(value) || (field.type === 'string' && value === field.canonical?.(''));
}

function earlier(value: Value | undefined): string | undefined {
  if (value === undefined || (typeof value === 'object' && !isSet(value))) return undefined;
  const text = JSON.stringify(isSet(value) ? inWrittenOrder(value) : value);
  return text.length > LONGEST_REMARK ? undefined : `was ${text}`;
}

function clause({ name, value }: Attribute): string[] {
  if (typeof value !== 'object') return [`${name} ${JSON.stringify(value)}`];
  if (value?.kind === 'reference') return [`${name} ${value.type}.${value.name}.id`];
  const isPlainList = value?.kind === 'list' && value.items.every((item) => typeof item === 'string');
  return isPlainList ? [`${name} ${JSON.stringify(value.items)}`] : [];
}

function withoutThoseIn(others: readonly Member[], members: readonly Member[]): Member[] {
  const names = others.flatMap((other) => (other.kind === 'attribute' ? other.name : []));
  return members.filter((member) => member.kind === 'note' || !names.includes(member.name));
}
