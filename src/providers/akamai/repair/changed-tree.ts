// Which changes in a tree cannot be undone without which others.

import { groupBy, once } from '../../../core/collections.ts';
import { quoted } from '../../../core/text/words.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import { isGroup, type Path, type Value } from '../../../core/value/value.ts';
import { type Change, diffTrees } from '../tree/diff.ts';
import { lockedChanges } from '../tree/locks.ts';
import { isRule, type Node, subtree } from '../tree/nodes.ts';

const NOUNS = { children: 'rule', behaviors: 'behavior', criteria: 'criterion', variables: 'variable' };

export interface Prerequisite {
  path: Path;
  because: string;
}

/** How the served rules differ from a source's. Each change is named by its difference's path. */
export class ChangedTree {
  readonly #changes: Change[];
  readonly #locked: ReadonlySet<Change>;
  readonly #byPath: PathIndex<{ path: Path; change: Change }>;
  /** For a live node, the change that puts it back where it belongs. */
  readonly #placing = new Map<Node, Path>();
  readonly #lostVariables = new Map<string, Path>();
  readonly #lostRules = new Set<string>();

  constructor(source: Value | undefined, served: Value | undefined) {
    const diff = isGroup(source) && isGroup(served) ? diffTrees(source, served, ['rules']) : undefined;
    this.#changes = diff?.changes ?? [];
    this.#locked = diff ? lockedChanges(diff) : new Set();
    this.#byPath = new PathIndex(this.#changes.map((change) => ({ path: change.difference.path, change })));
    for (const change of this.#changes.filter((one) => one.undo === 'place')) {
      const { kind, path } = change.difference;
      for (const node of change.live ? [change.live] : change.survivors.map(([, live]) => live))
        this.#placing.set(node, path);
      if (kind === 'removed' && change.state.list === 'variables') this.#lostVariables.set(change.state.name, path);
      if (kind === 'removed' && isRule(change.state)) this.#lostRules.add(JSON.stringify(path));
    }
  }

  isLocked(path: Path): boolean {
    const change = this.#byPath.at(path)?.change;
    return change !== undefined && this.#locked.has(change);
  }

  /** What else must be undone along with the change at `path`. None of it deletes anything. */
  needsOf(path: Path): Prerequisite[] {
    const change = this.#byPath.at(path)?.change;
    if (!change) return [];
    const node = change.undo === 'delete' ? change.live : change.state;
    const name = `${NOUNS[node.list]} ${quoted(node.key || 'default')}`;
    const deleted = change.undo === 'delete' && isRule(change.live) ? subtree(change.live) : [];
    const words = this.#lostVariables.size > 0 ? wordsIn(change.difference.state) : [];
    const above = path.map((_, length) => path.slice(0, length));
    const needs = (paths: (Path | undefined)[], because: string): Prerequisite[] =>
      paths.flatMap((one) => (one ? [{ path: one, because: `${name} ${because}` }] : []));
    const misplaced = deleted.map((rule) => this.#placing.get(rule));
    const variables = words.map((word) => this.#lostVariables.get(word));
    const parents = above.filter((one) => this.#lostRules.has(JSON.stringify(one)));
    return [
      ...needs(misplaced, 'holds a rule that belongs here, and would take it along'),
      ...needs(variables, 'uses it'),
      ...needs(parents, 'belongs under it'),
    ];
  }

  /** Where undoing the change at `path` deletes a variable: the changes whose live side uses it. */
  usersOf(path: Path): Path[] {
    const change = this.#byPath.at(path)?.change;
    if (change?.undo !== 'delete' || change.live.list !== 'variables') return [];
    const uses = this.#uses().get(change.live.name) ?? [];
    return uses.map((use) => use.path);
  }

  readonly #uses = once(() =>
    groupBy(
      this.#changes.flatMap(({ difference: { path, live } }) => wordsIn(live).map((word) => ({ word, path }))),
      ({ word }) => word,
    ),
  );
}

/** A variable is named in options of its own, and inside any text as `{{user.PMUSER_NAME}}`. */
function wordsIn(value: Value | undefined): string[] {
  return [...new Set(canonicalJson(value ?? '').match(/\w+/g))];
}
