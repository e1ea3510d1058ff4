// The code that keeps live values. A JSON attribute is written whole, since half a document is no valid one.

import type { Edit, Keeping } from '../../../core/codegen/keeping.ts';
import { type Dialect, literal, membersFor } from '../../../core/codegen/members.ts';
import {
  type Attribute,
  attribute,
  type Expression,
  hint,
  list,
  type Member,
  mapping,
} from '../../../core/codegen/syntax.ts';
import { isBlank, isGroup, isSecret, keysAt, type Path, type Value, valueAt } from '../../../core/value/value.ts';
import { isList, KEYS } from './document.ts';

const DIALECT: Dialect = {
  tree: ({ value, path }) => ({ kind: 'json', document: expressionOf(value, path) }),
  respell(written, { field, value }): Member {
    if (field.type === 'tree' && isBlank(value)) return hint(`Remove ${written.name}.`, written.name);
    // A rule set's lists are attributes, and no blocks.
    return field.type === 'collection' ? { ...written, isBlock: false } : written;
  },
};

export function keepLive(keeping: Keeping): Edit[] {
  return [{ resource: keeping.resource, members: membersFor(keeping, DIALECT) }];
}

function expressionOf(value: Value, path: Path): Expression {
  if (isSecret(value) && (value.text?.startsWith('[') ?? isListOfValues(path)))
    return { kind: 'variable', path, type: 'list' };
  if (!isGroup(value)) return literal(value, path);
  const members = keysAt(value).map((key) => attribute(key, expressionOf(valueAt(value, key) ?? '', [...path, key])));
  return isList(value) ? list(members.map((member) => elementOf(value, member))) : mapping(members);
}

/** The normal form sorts a list, so only a key that no other element has finds one in the code. */
function elementOf(all: Value, { name: key, value }: Attribute): Expression {
  if (typeof value !== 'object' || value?.kind !== 'mapping') return value;
  const by = KEYS.find((name) => String(valueAt(all, key, name)) === key);
  const isUnique = by !== undefined && valueAt(all, `${key}#2`) === undefined;
  const step = isUnique ? { having: { [by]: key } } : keysAt(all).length === 1 ? { having: {} } : undefined;
  return { ...value, element: { key, step } };
}

/** A wholly masked value does not say whether it was a list. Only an exception's condition has a single `value`. */
function isListOfValues(path: Path): boolean {
  const key = path.at(-1) ?? '';
  return key.endsWith('s') || (key === 'value' && !path.includes('condition_exception'));
}
