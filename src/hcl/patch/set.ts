// Giving a value that the code already has another value.
import { type Expression, is, type List, list, type Mapping } from '../../core/codegen/syntax.ts';
import { documentIn } from '../evaluate/json-documents.ts';
import { fingerprint } from '../evaluate/plain.ts';
import type { Traced, TracedList, TracedMap } from '../evaluate/traced.ts';
import { add } from './add.ts';
import { setInstead } from './defaults.ts';
import { blocksOf, expressionOf, itemsOf, membersOf } from './expressions.ts';
import { isUnset, mismatch } from './matches.ts';
import { computed, either, NOTHING, type Options, sensitive, together } from './options.ts';
import { remove } from './remove.ts';
import { replaceWith, setFile, setTemplate } from './set-text.ts';
import { hunks } from './template-lines.ts';

/** A default is the last resort: it also stands for callers that are yet to be written. */
export function set(value: Traced, wanted: Expression, isStrict: boolean): Options {
  if (value.isSensitive) return sensitive(value);
  if (!mismatch(value, wanted, { isStrict })) return NOTHING;
  return either(setInstead(value, wanted), setInPlace(value, wanted, isStrict));
}

function setInPlace(value: Traced, wanted: Expression, isStrict: boolean): Options {
  const { origin } = value;
  const document = is('json', wanted) && documentIn(value);
  if (document) return set(document, wanted.document, true);
  if (origin.kind === 'blocks' && value.kind === 'list') return setItems(value, list(blocksOf(wanted)), isStrict);
  if (value.kind === 'map' && is('mapping', wanted)) return setMembers(value, wanted, isStrict);
  if (value.kind === 'list' && is('list', wanted)) return setItems(value, wanted, isStrict);
  if (origin.kind === 'written') return replaceWith(origin.node, wanted);
  if (typeof wanted === 'object' || value.kind !== 'scalar') return computed(value);
  if (origin.kind === 'file') return setFile(origin.node, String(wanted));
  if (origin.kind === 'template') return setTemplate(origin.node, origin.pieces, String(wanted));
  return (
    (origin.kind === 'computed' && setArgument(origin.by, origin.from, String(value.value), wanted)) || computed(value)
  );
}

/** Through the functions that leave no doubt about what they must be given. */
function setArgument(
  by: string,
  [first, second]: readonly Traced[],
  now: string,
  wanted: string | number | boolean,
): Options | undefined {
  if (first?.kind !== 'scalar') return undefined;
  const given = String(first.value);
  if (['tostring', 'tonumber', 'tobool'].includes(by)) return set(first, wanted, false);
  if (by === 'join' && second && given !== '') return set(second, list(String(wanted).split(given)), false);
  if (by !== 'chomp' && by !== 'trimspace') return undefined;
  const at = given.indexOf(now);
  return set(first, given.slice(0, at) + wanted + given.slice(at + now.length), false);
}

function setMembers(value: TracedMap, wanted: Mapping, isStrict: boolean): Options {
  const members = membersOf(wanted);
  const gone = [...value.entries].filter(([name, entry]) => !members.has(name) && !isUnset(entry));
  return together([
    ...gone.map(([name, entry]) => remove(value, entry, name)),
    ...[...members.values()].map((member) => {
      const entry = value.entries.get(member.name);
      if (entry) return set(entry, member.value, isStrict);
      return member.isDefault || (member.value === null && !isStrict) ? NOTHING : add(value, member);
    }),
  ]);
}

/** The items that stay are not touched, so their comments and their spelling stay too. */
function setItems(value: TracedList, wanted: List, isStrict: boolean): Options {
  const items = itemsOf(wanted);
  const keyOf = (item: Expression): string =>
    typeof item === 'object' || isStrict ? JSON.stringify(item) : JSON.stringify(String(item));
  const before = value.items.map((item) => {
    const expression = expressionOf(item);
    return expression === undefined ? fingerprint(item) : keyOf(expression);
  });
  const after = items.map(keyOf);
  if (value.isSet) {
    const [had, has] = [new Set(before), new Set(after)];
    return together([
      ...value.items.filter((_, index) => !has.has(before[index] ?? '')).map((item) => remove(value, item)),
      ...items.filter((item) => !had.has(keyOf(item))).map((item) => add(value, { value: item })),
    ]);
  }
  return together(
    hunks(before, after).flatMap(({ start, end, from, added }) => {
      const [old, fresh] = [value.items.slice(start, end), items.slice(from, from + added.length)];
      const anchor = end === value.items.length ? undefined : (value.items[end - 1] ?? null);
      return [
        ...old.map((item, index) =>
          index < fresh.length ? set(item, fresh[index] ?? null, isStrict) : remove(value, item),
        ),
        ...fresh.slice(old.length).map((item) => add(value, { value: item, after: anchor })),
      ];
    }),
  );
}
