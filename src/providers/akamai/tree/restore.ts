// Undoes chosen differences in a raw tree. It starts from the live one, so that everything else in it stays:
// other people's edits, uuids, and keys that Driftline does not know.
import type { Difference } from '../../../core/diff/difference.ts';
import { isObject } from '../../../core/value/json.ts';
import type { Group } from '../../../core/value/value.ts';
import { type Change, diffTrees } from './diff.ts';
import { isRule, type Node } from './nodes.ts';
import type { RawRule } from './raw.ts';

type Mutable = Record<string, unknown>;

export interface Restored {
  rules: RawRule;
  undone: Difference[];
}

/** A tree as the API has it, and in normal form. */
export interface Side {
  raw: RawRule;
  tree: Group;
}

export function restore(good: Side, live: Side, isChosen: (difference: Difference) => boolean): Restored {
  const rules = structuredClone(live.raw);
  const { changes, unmoved } = diffTrees(good.tree, live.tree, ['rules']);
  const chosen = changes.filter(({ difference }) => isChosen(difference));

  // Places are indexes, so every node is looked up before anything moves.
  const edits = chosen.map((change) => ({
    change,
    from: change.undo === 'delete' ? undefined : locate(good.raw, change.state).raw,
    survivors:
      change.undo === 'place' ? change.survivors.map(([state, partner]) => ({ state, ...locate(rules, partner) })) : [],
    at: change.live && locate(rules, change.live),
    parent: change.undo === 'place' ? locate(rules, change.parent).raw : undefined,
  }));
  const placed = new Map([...unmoved].map(([state, partner]) => [state, locate(rules, partner).raw]));

  for (const { change, from = {}, at, parent = {}, survivors } of edits) {
    if (change.undo === 'set') {
      copyField(change, from, at?.raw ?? {});
      continue;
    }
    at?.list.splice(at.list.indexOf(at.raw), 1);
    if (change.undo === 'delete') continue;
    const raw = at?.raw ?? structuredClone(from);
    for (const survivor of survivors) {
      const copy = locate(raw, { place: survivor.state.place.slice(change.state.place.length) });
      survivor.list.splice(survivor.list.indexOf(survivor.raw), 1);
      copy.list[copy.list.indexOf(copy.raw)] = survivor.raw;
    }
    const list = listIn(parent, change.state.list);
    const before = change.siblings
      .slice(0, change.siblings.indexOf(change.state))
      .findLast((sibling) => placed.has(sibling));
    list.splice(before ? list.indexOf(placed.get(before)) + 1 : 0, 0, raw);
    placed.set(change.state, raw);
  }
  return { rules, undone: chosen.map(({ difference }) => difference) };
}

function locate(root: Mutable, { place }: Pick<Node, 'place'>): { raw: Mutable; list: unknown[] } {
  return place.reduce<{ raw: Mutable; list: unknown[] }>(
    ({ raw }, [name, index]) => {
      const list = listIn(raw, name);
      const element: unknown = list[index];
      if (!isObject(element)) throw new Error('A node is not where its tree says');
      return { raw: element, list };
    },
    { raw: root, list: [] },
  );
}

function listIn(rule: Mutable, name: string): unknown[] {
  const list = Array.isArray(rule[name]) ? rule[name] : [];
  rule[name] = list;
  return list;
}

function copyField({ state, keys, difference }: Extract<Change, { undo: 'set' }>, from: Mutable, to: Mutable): void {
  const isOption = isRule(state) ? keys[0] === 'is_secure' : state.list !== 'variables';
  // A CP code's name and products belong to its id, so the whole object goes back.
  const isCpCode =
    keys.length > 1 && keys.at(-1) === 'id' && (state.name === 'cpCode' || /cpCode/i.test(keys.at(-2) ?? ''));
  const path = [...(isOption ? ['options'] : []), ...(isCpCode ? keys.slice(0, -1) : keys)];
  const last = path.pop() ?? '';
  const source = path.reduce<unknown>((inner, key) => (isObject(inner) ? inner[key] : undefined), from);
  const target = path.reduce<Mutable>((inner, key) => {
    inner[key] ??= {};
    return inner[key] as Mutable;
  }, to);

  if (Array.isArray(target)) {
    const others = target.filter((member) => String(member) !== last);
    const restored =
      difference.kind === 'removed' && Array.isArray(source) ? source.filter((member) => String(member) === last) : [];
    target.splice(0, target.length, ...others, ...restored);
  } else if (isObject(source) && Object.hasOwn(source, last)) target[last] = structuredClone(source[last]);
  else delete target[last];
}
