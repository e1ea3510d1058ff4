// What the files of a module declare, and the local modules that it calls.
import { Failure } from '../../core/failure.ts';
import { attributeIn, nestedType } from '../evaluate/blocks.ts';
import { compareText } from '../evaluate/values.ts';
import { MAX_MODULE_DEPTH, MAX_MODULES } from '../limits.ts';
import { failureAt } from '../parse/location.ts';
import type { Attribute, Block, Body, Range } from '../parse/syntax.ts';
import { resolvePath, type Sources } from './sources.ts';

export interface Module {
  folder: string;
  /** The names of all its files, in order. */
  names: readonly string[];
  /** By the name that code refers to them by: `var.x`, `output.x`, `module.x`, `data.type.x` or `type.x`. */
  blocks: Map<string, Block>;
  locals: Map<string, Attribute>;
  /** For each `module.x`, the module or the reason why it is not read. */
  calls: Map<string, Module | string>;
  /** Its `moved` and `removed` blocks. */
  moves: Block[];
  /** A `.tf.json` file, which may declare more. */
  unread?: Range;
}

const PREFIXES = new Map([
  ['variable', 'var.'],
  ['output', 'output.'],
  ['module', 'module.'],
  ['data', 'data.'],
  ['ephemeral', 'ephemeral.'],
  ['resource', ''],
]);

const isJson = (name: string): boolean => /^[^.].*\.(tf|tofu)\.json$/.test(name);
const isOverride = (name: string): boolean => /(^|_)override\.(tf|tofu)(\.json)?$/.test(name);

export async function loadModules(sources: Sources, root: string): Promise<{ module: Module; unread: Range[] }> {
  const unread = new Map<string, Range[]>();
  const loaded = new Map<string, Module | string>();

  async function load(folder: string, callers: readonly string[]): Promise<Module | string> {
    if (!unread.has(folder)) unread.set(folder, await referringJson(sources, folder));
    const module = loaded.get(folder) ?? (await readModule(sources, folder));
    if (loaded.has(folder) || typeof module === 'string') return module;
    loaded.set(folder, module);
    for (const [name, block] of module.blocks) {
      if (block.type === 'module') module.calls.set(name, await follow(block, folder, [...callers, folder]));
    }
    return module;
  }

  async function follow(call: Block, folder: string, callers: readonly string[]): Promise<Module | string> {
    const source = attributeIn(call, 'source');
    if (!source) throw failureAt(call, 'this module has no source');
    if (source.kind !== 'literal') return 'has a computed source';
    // The source is never quoted, because a URL may hold a token.
    if (!/^\.\.?[/\\]/.test(String(source.value))) return 'comes from a registry or another repository';
    const path = resolvePath(folder, String(source.value));
    if (path === undefined) return 'lies outside the repository';
    if (callers.includes(path)) throw failureAt(source, 'this module calls itself');
    if (callers.length > MAX_MODULE_DEPTH || loaded.size >= MAX_MODULES) {
      throw failureAt(source, `the code is over the limit of ${MAX_MODULES} modules, ${MAX_MODULE_DEPTH} deep`);
    }
    return load(path, callers);
  }

  const module = await load(root, []);
  if (typeof module === 'string') throw new Failure(`The root module ${root || '.'} ${module}.`);
  return { module, unread: [...unread.values()].flat() };
}

/** One that only names a backend or a provider, as tools generate them, refers to nothing. */
async function referringJson(sources: Sources, folder: string): Promise<Range[]> {
  const found: Range[] = [];
  for (const name of (await sources.tree.list(folder)).filter(isJson)) {
    const reading = await sources.from(folder).text(name);
    if ('reason' in reading || /[$%]\{|"(module|depends_on)"/.test(reading.content.text))
      found.push(startOf(folder, name));
  }
  return found;
}

function pathIn(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

function startOf(folder: string, name: string): Range {
  return { file: { path: pathIn(folder, name), text: '' }, start: 0, end: 0 };
}

async function readModule(sources: Sources, folder: string): Promise<Module | string> {
  const names = (await sources.tree.list(folder)).toSorted(compareText);
  // OpenTofu reads x.tofu in place of x.tf.
  const shadowed = new Set(names.filter((name) => name.endsWith('.tofu')).map((name) => name.replace(/tofu$/, 'tf')));
  const native = names.filter((name) => /^[^.].*\.(tf|tofu)$/.test(name) && !shadowed.has(name));
  const json = names.filter(isJson);
  if (json.some(isOverride) || (json.length > 0 && native.length === 0))
    return 'is written in JSON, which Driftline does not read';
  if (native.length === 0) return 'has no .tf files in the repository';

  const unread = json[0] === undefined ? undefined : startOf(folder, json[0]);
  const module: Module = { folder, names, blocks: new Map(), locals: new Map(), calls: new Map(), moves: [], unread };
  for (const name of native.toSorted((a, b) => Number(isOverride(a)) - Number(isOverride(b)))) {
    declare(module, await sources.body(pathIn(folder, name)), isOverride(name));
  }
  return module;
}

function declare(module: Module, { blocks }: Body, overrides: boolean): void {
  for (const block of blocks) {
    if (block.type === 'moved' || block.type === 'removed') module.moves.push(block);
    for (const local of block.type === 'locals' ? block.body.attributes : []) {
      if (module.locals.has(local.name) && !overrides) throw failureAt(local, `local.${local.name} is declared twice`);
      module.locals.set(local.name, local);
    }
    const prefix = PREFIXES.get(block.type);
    if (prefix === undefined) continue;
    const name = prefix + block.labels.join('.');
    const base = module.blocks.get(name);
    if (base && !overrides) throw failureAt(block, `${name} is declared twice`);
    if (!base && overrides && !module.unread) throw failureAt(block, `${name} is overridden, and not declared`);
    if (base || !overrides) module.blocks.set(name, base ? overridden(base, block) : block);
  }
}

/** An override replaces arguments one by one, and all the nested blocks of a type at once, except `lifecycle`. */
function overridden(base: Block, { body }: Block): Block {
  const replaced = new Set([...body.attributes.map(({ name }) => name), ...body.blocks.map(nestedType)]);
  const lifecycle = base.body.blocks.find(({ type }) => type === 'lifecycle');
  const attributes = [...base.body.attributes.filter(({ name }) => !replaced.has(name)), ...body.attributes];
  const blocks = [
    ...base.body.blocks.filter((block) => !replaced.has(nestedType(block))),
    ...body.blocks.map((block) => (lifecycle && block.type === 'lifecycle' ? overridden(lifecycle, block) : block)),
  ];
  return { ...base, body: { ...base.body, attributes, blocks } };
}
