// Import blocks, in the file of the root module that is for them.
import type { FileChange } from '../../core/code/code.ts';
import { quoteHcl } from '../../core/codegen/hcl-strings.ts';
import { Failure } from '../../core/failure.ts';
import { attributeIn } from '../evaluate/blocks.ts';
import { parseHcl } from '../parse/parse.ts';
import type { Block } from '../parse/syntax.ts';
import type { Code } from '../trace/code.ts';
import { resolvePath } from '../trace/sources.ts';
import { lineEnding } from './text-edits.ts';

export interface ImportBlock {
  /** A resource's address. */
  to: string;
  id: string;
}

export interface Imports {
  files: FileChange[];
  /** Of the blocks that are added. */
  addresses: string[];
}

const ADDRESS = /^[A-Za-z_][\w-]*\.[A-Za-z_][\w-]*$/;

/** Leaves out what is imported already. An address that is taken gets a number. */
export async function withImports(code: Code, blocks: readonly ImportBlock[]): Promise<Imports> {
  const module = resolvePath('', code.root.module);
  const inRoot = (name: string): string => (module ? `${module}/${name}` : name);
  const files = [...code.files.values()].filter(
    ({ path }) => /\.(tf|tofu)$/.test(path) && path === inRoot(path.replace(/.*\//, '')),
  );
  const present = (await Promise.all(files.map(parseHcl))).flatMap((body) => body.blocks);
  const imports = present.filter(({ type }) => type === 'import').map(importIn);
  const imported = new Set(imports.map(identity));
  const taken = new Set([
    ...imports.map(({ to }) => to),
    ...present.filter(({ type }) => type === 'resource').map(({ labels }) => labels.join('.')),
  ]);

  const added = blocks.flatMap((block) => {
    if (!ADDRESS.test(block.to)) throw new Failure(`${JSON.stringify(block.to)} is not the address of a resource.`);
    if (imported.has(identity(block))) return [];
    let to = block.to;
    for (let number = 2; taken.has(to); number++) to = `${block.to}_${number}`;
    imported.add(identity(block));
    taken.add(to);
    return { to, text: `import {\n  to = ${to}\n  id = ${quoteHcl(block.id)}\n}\n` };
  });
  if (added.length === 0) return { files: [], addresses: [] };

  const path = files.find((file) => /(^|\/)imports?\.\w+$/.test(file.path))?.path ?? inRoot('imports.tf');
  const before = await code.tree.read(path);
  const text = before ?? '';
  const gap = text.trim() === '' || /\n\r?\n$/.test(text) ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  const after = text + (gap + added.map((block) => block.text).join('\n')).replaceAll('\n', lineEnding(text));
  return { files: [{ path, before, after }], addresses: added.map(({ to }) => to) };
}

function importIn(block: Block): ImportBlock {
  const textOf = (name: string): string => {
    const value = attributeIn(block, name);
    return value?.kind === 'literal' ? String(value.value) : (value?.file.text.slice(value.start, value.end) ?? '');
  };
  return { to: textOf('to'), id: textOf('id') };
}

/** A service and what it holds can have one id, so the type is part of it. */
function identity({ to, id }: ImportBlock): string {
  return `${to
    .replace(/\[[^\]]*\]/g, '')
    .split('.')
    .at(-2)} ${id}`;
}
