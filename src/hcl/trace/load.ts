import type { CodeRoot, CodeTree, FileChange } from '../../core/code/code.ts';
import { once, unique } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import { plainOf, summaryOf } from '../evaluate/plain.ts';
import { Run } from '../evaluate/run.ts';
import { isNull } from '../evaluate/values.ts';
import { locationOf } from '../parse/location.ts';
import type { Code, CodeValue, Walk } from './code.ts';
import { failuresIn } from './failures.ts';
import { ignoredIn } from './ignore-changes.ts';
import { Inventory } from './inventory.ts';
import { ModuleInstance } from './module-instance.ts';
import { loadModules } from './modules.ts';
import { resolvePath, Sources } from './sources.ts';
import { constantScope, readVarFiles } from './variables.ts';
import { walkFrom } from './walk.ts';

/** Throws a `Failure` that names the file and line when the code is broken or over a limit. */
export function loadCode(tree: CodeTree, root: CodeRoot): Promise<Code> {
  return load(new Sources(tree), root);
}

async function load(sources: Sources, root: CodeRoot): Promise<Code> {
  const { tree, files } = sources;
  const folder = resolvePath('', root.module);
  if (folder === undefined) throw new Failure(`The root module ${root.module} lies outside the repository.`);
  const { module, unread } = await loadModules(sources, folder);
  const run = new Run(sources.from(folder));
  const inputs = { bodies: await readVarFiles(sources, module, root), scope: constantScope(run), isRoot: true };
  const inventory = new Inventory();
  await inventory.add(new ModuleInstance({ run, folder, workspace: root.workspace }, module, '', inputs));

  const walk: Code['walk'] = (address, path) => {
    const instance = inventory.find(address);
    return instance && walkFrom(instance, path);
  };
  return {
    tree,
    root,
    files,
    unread,
    instances: inventory.instances,
    walk,
    locate: (address, path) => {
      const values = walk(address, path)?.values ?? [];
      const last = values.findLast((value) => !(isNull(value) && value.insteadOf));
      return last && locationOf(last.origin.node);
    },
    valueAt: (address, path) => valueAfter(walk(address, path)),
    ignoredPaths: (address) => {
      const block = inventory.similarTo(address)?.block;
      return block ? ignoredIn(block) : [];
    },
    failures: once(() => failuresIn(inventory.modules)),
    withChanges: (changes) => load(new Sources(changedTree(tree, changes), files), root),
  };
}

function valueAfter(walk: Walk | undefined): CodeValue {
  const value = walk?.values.at(-1);
  if (!walk || !value) return { status: 'absent' };
  const location = locationOf(value.origin.node);
  const isEmpty =
    isNull(value) || (value.kind === 'list' && value.origin.kind === 'blocks' && value.items.length === 0);
  const { unknown, isSensitive } = summaryOf(value);
  if (isEmpty || (walk.rest.length > 0 && value.kind !== 'unknown' && !(value.kind === 'map' && value.resource))) {
    return { status: 'absent', location };
  }
  if (unknown) return { status: 'unknown', reason: unknown.reason, location: locationOf(unknown.cause) };
  return { status: 'known', value: plainOf(value), isSensitive, location };
}

function changedTree(tree: CodeTree, changes: readonly FileChange[]): CodeTree {
  const changed = new Map(changes.map(({ path, after }) => [path, after]));
  return {
    revision: tree.revision,
    read: async (path) => changed.get(path) ?? tree.read(path),
    list: async (folder) => {
      const start = folder ? `${folder}/` : '';
      const added = [...changed.keys()]
        .filter((path) => path.startsWith(start))
        .map((path) => path.slice(start.length));
      return unique([...(await tree.list(folder)), ...added.filter((name) => !name.includes('/'))]);
    },
  };
}
