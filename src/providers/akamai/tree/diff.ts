import type { Difference, NotCompared } from '../../../core/diff/difference.ts';
import type { LivePath } from '../../../core/diff/report.ts';
import { own } from '../../../core/value/json.ts';
import {
  type Group,
  isGroup,
  isSameValue,
  isSet,
  isUnreadable,
  isWhollySecret,
  type Path,
  type Value,
} from '../../../core/value/value.ts';
import { isRule, type Node, pathTo, type RuleNode, ruleNode, subtree, without } from './nodes.ts';
import { longestInOrder, pairAcrossParents, pairSiblings } from './pairing.ts';
import { LISTS, type List } from './raw.ts';
import { freeKey, isCosmetic } from './read.ts';
import { VARIABLE_VALUES } from './secrets.ts';
import { moveSeverity, severityOf } from './severity.ts';

/** A difference, with what it takes to undo it. */
export type Change = { difference: Difference } & (
  | { undo: 'set'; state: Node; live: Node; keys: string[] }
  | { undo: 'delete'; live: Node }
  /** `state` goes back among `siblings`, in the list of the live rule `parent`. `live` is it, if it only moved. */
  | {
      undo: 'place';
      state: Node;
      live?: Node;
      parent: RuleNode;
      siblings: readonly Node[];
      /** The rules below a removed one that live on elsewhere, as [state, live]. They come back with it. */
      survivors: [RuleNode, RuleNode][];
    }
);

/** A rule of either side or both, at its path. */
export interface MergedRule {
  path: Path;
  state?: RuleNode;
  live?: RuleNode;
  hasMoved?: boolean;
  /** Its own fields or lists differ. */
  isEdited?: boolean;
  children: MergedRule[];
}

export interface TreeDiff {
  root: MergedRule;
  changes: Change[];
  cosmetic: Difference[];
  notCompared: NotCompared[];
  livePaths: LivePath[];
  /** For each new rule and behavior, the key of the next one that is in its place in state too. Empty for none. */
  places: { path: Path; before: string }[];
  /** The live partner of each state node that is still in its place, within the rules that differ. */
  unmoved: Map<Node, Node>;
}

export function diffTrees(state: Group, live: Group, at: Path): TreeDiff {
  const [stateRoot, liveRoot] = [ruleNode(state), ruleNode(live)];
  // A first walk finds the rules that only one side has under a parent, some of which are the same rule.
  const first = new Walk(new Map()).from(stateRoot, liveRoot, at);
  const removed = first.changes.flatMap((change) =>
    change.undo === 'place' && !change.live && isRule(change.state) ? [change.state] : [],
  );
  const added = first.changes.flatMap((change) =>
    change.undo === 'delete' && isRule(change.live) ? [change.live] : [],
  );
  const movedAway = pairAcrossParents(removed, added);
  return movedAway.size === 0 ? first : new Walk(movedAway, liveRoot).from(stateRoot, liveRoot, at);
}

class Walk {
  readonly #found: Omit<TreeDiff, 'root' | 'livePaths'> = {
    changes: [],
    cosmetic: [],
    notCompared: [],
    places: [],
    unmoved: new Map(),
  };
  /** The live nodes that a path names by another key, or under another parent. */
  readonly #elsewhere: { path: Path; live: Node }[] = [];
  readonly #movedAway: ReadonlyMap<Node, RuleNode>;
  readonly #movedIn: ReadonlySet<Node>;
  readonly #liveParents: ReadonlyMap<Node, RuleNode>;

  constructor(movedAway: ReadonlyMap<Node, RuleNode>, liveRoot?: RuleNode) {
    this.#movedAway = movedAway;
    this.#movedIn = new Set(movedAway.values());
    const rules = liveRoot && movedAway.size > 0 ? subtree(liveRoot) : [];
    this.#liveParents = new Map(rules.flatMap((parent) => parent.children.map((child) => [child, parent] as const)));
  }

  from(state: RuleNode, live: RuleNode, at: Path): TreeDiff {
    const root = this.#rule(state, live, at, isSameValue(state.value, live.value));
    const livePaths = this.#elsewhere.map((one) => ({ path: one.path, live: [...at, ...pathTo(one.live, live)] }));
    return { root, livePaths, ...this.#found };
  }

  #rule(state: RuleNode, live: RuleNode, path: Path, isSame = false): MergedRule {
    // A variable can be withheld on both sides, which is the same and still not compared.
    if (isSame && state.variables.length === 0) {
      const twins = state.children.map((child, at) =>
        this.#rule(child, live.children[at] ?? child, [...path, child.key], true),
      );
      return { path, state, live, children: twins };
    }
    const changesBefore = this.#found.changes.length;
    this.#fields({ state, live, path }, [], state.fields, live.fields);
    const elements = (list: List): Sibling<Node>[] =>
      this.#siblings(list, state[list], live[list], { state, live, path: [...path, list] });
    for (const list of LISTS)
      for (const { state: ours, live: theirs, path: at } of elements(list))
        if (ours && theirs) this.#fields({ state: ours, live: theirs, path: at }, [], ours.fields, theirs.fields);
    const isEdited = this.#found.changes.length > changesBefore;
    const children = this.#siblings('children', state.children, live.children, { state, live, path }).flatMap(
      (pair): MergedRule[] => {
        if (pair.state && pair.live)
          return [{ ...this.#rule(pair.state, pair.live, pair.path, pair.isSame), hasMoved: pair.hasMoved }];
        const rule = pair.state ?? pair.live;
        return rule ? [this.#oneSided(rule, pair.path, pair.state ? 'state' : 'live')] : [];
      },
    );
    return { path, state, live, isEdited, children };
  }

  /** Reports what was removed, added and moved in one list. Answers with all its nodes, state's first. */
  #siblings<T extends Node>(
    list: List | 'children',
    siblings: T[],
    liveSiblings: T[],
    parent: Pair<RuleNode>,
  ): Sibling<T>[] {
    const { partners, added, untouched } = pairSiblings(siblings, liveSiblings);
    const paired = siblings.filter((node) => partners.has(node));
    const isOrdered = list === 'children' || list === 'behaviors';
    const unmoved = isOrdered ? longestInOrder(paired, (node) => (partners.get(node) ?? node).index) : new Set(paired);
    const { changes } = this.#found;

    const ofState = siblings.map((state): Sibling<T> => {
      const path = [...parent.path, state.key];
      // Only rules move to another parent, and only from a list of rules.
      const live = partners.get(state) ?? (this.#movedAway.get(state) as T | undefined);
      const isUnmoved = live !== undefined && unmoved.has(state);
      if (isUnmoved) this.#found.unmoved.set(state, live);
      else {
        const survivors = !live && isRule(state) ? this.#survivorsOf(state) : [];
        const gone = (): Group => without(state, new Set(survivors.map(([rule]) => rule)));
        const difference: Difference = live
          ? {
              path,
              kind: 'moved',
              ...this.#positions(state, live, parent.state),
              severity: moveSeverity(state, siblings),
            }
          : { path, kind: 'removed', state: gone(), severity: severityOf(state) };
        changes.push({ undo: 'place', state, live, parent: parent.live, siblings, survivors, difference });
      }
      return { path, state, live, hasMoved: live !== undefined && !unmoved.has(state), isSame: untouched.has(state) };
    });

    const taken = new Set(
      list === 'children' ? Object.keys(parent.state.value.entries) : siblings.map(({ key }) => key),
    );
    const inPlace = ofState.filter(({ live, hasMoved }) => live && !hasMoved);
    const newcomers = added
      .filter((live) => !this.#movedIn.has(live))
      .map((live): Sibling<T> => {
        const key = taken.has(live.key) ? freeKey(live.key.replace(/#\d+$/, ''), taken) : live.key;
        taken.add(key);
        const path = [...parent.path, key];
        const next = inPlace.find((other) => (other.live?.index ?? 0) > live.index);
        if (isOrdered) this.#found.places.push({ path, before: next?.state?.key ?? '' });
        changes.push({
          undo: 'delete',
          live,
          difference: { path, kind: 'added', live: without(live, this.#movedIn), severity: severityOf(live) },
        });
        return { path, live };
      });
    const all = [...ofState, ...newcomers];
    for (const { path, live } of all) if (live) this.#locate(path, live);
    return all;
  }

  #locate(path: Path, live: Node): void {
    if (path.at(-1) !== live.key || this.#movedIn.has(live)) this.#elsewhere.push({ path, live });
  }

  #survivorsOf(removed: RuleNode): [RuleNode, RuleNode][] {
    return subtree(removed).flatMap((rule): [RuleNode, RuleNode][] => {
      const live = this.#movedAway.get(rule);
      return live ? [[rule, live]] : [];
    });
  }

  /** What only one side has. The rules below it that both have are compared, and are listed on state's side. */
  #oneSided(rule: RuleNode, path: Path, side: 'state' | 'live'): MergedRule {
    const children = rule.children.flatMap((child): MergedRule[] => {
      const live = this.#movedAway.get(child);
      if (live) this.#locate([...path, child.key], live);
      if (live) return [{ ...this.#rule(child, live, [...path, child.key]), hasMoved: true }];
      return this.#movedIn.has(child) ? [] : [this.#oneSided(child, [...path, child.key], side)];
    });
    return { path, [side]: rule, children };
  }

  #positions(state: Node, live: Node, stateParent: RuleNode): Pick<Difference, 'state' | 'live'> {
    const under = (parent: RuleNode | undefined): string => (parent?.key ? `under “${parent.key}”` : 'the top level');
    if (this.#movedIn.has(live)) return { state: under(stateParent), live: under(this.#liveParents.get(live)) };
    return { state: `position ${state.index + 1}`, live: `position ${live.index + 1}` };
  }

  #fields(owner: Pair<Node>, keys: string[], state: Value | undefined, live: Value | undefined): void {
    const path = [...owner.path, ...keys];
    if (isGroup(state) && isGroup(live)) {
      for (const key of new Set([...Object.keys(state.entries), ...Object.keys(live.entries)])) {
        this.#fields(owner, [...keys, key], own(state.entries, key), own(live.entries, key));
      }
    } else if (isSet(state) && isSet(live)) {
      for (const member of state.members)
        if (!live.members.includes(member)) this.#fields(owner, [...keys, member], member, undefined);
      for (const member of live.members)
        if (!state.members.includes(member)) this.#fields(owner, [...keys, member], undefined, member);
    } else if (
      isUnreadable(state) ||
      isUnreadable(live) ||
      (isOfVariable(owner.state, keys) && isHiddenOnOneSide(state, live))
    ) {
      // A variable that is sensitive on one side only would be given away by the other.
      this.#found.notCompared.push({ path, reason: 'One side does not reveal this value.' });
    } else if (!isSameValue(state, live)) {
      const kind = state === undefined ? 'added' : live === undefined ? 'removed' : 'changed';
      const ofRule = keys[0] === 'name' ? 'low' : 'medium';
      const severity = isRule(owner.state) ? ofRule : severityOf(owner.state);
      const difference: Difference = { path, kind, state, live, severity };
      const isMember = keys.at(-2) === 'values';
      if (!isMember && keys.some(isCosmetic)) this.#found.cosmetic.push({ ...difference, severity: 'info' });
      else this.#found.changes.push({ undo: 'set', state: owner.state, live: owner.live, keys, difference });
    }
  }
}

function isOfVariable({ list }: Node, [option = '']: string[]): boolean {
  return list === 'variables' || VARIABLE_VALUES.includes(option);
}

function isHiddenOnOneSide(state: Value | undefined, live: Value | undefined): boolean {
  return Boolean(state && live) && isWhollySecret(state) !== isWhollySecret(live);
}

interface Pair<T> {
  state: T;
  live: T;
  path: Path;
}

interface Sibling<T> extends Partial<Pair<T>> {
  path: Path;
  hasMoved?: boolean;
  isSame?: boolean;
}
