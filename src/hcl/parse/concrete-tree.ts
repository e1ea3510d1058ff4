// Runs tree-sitter, and copies its tree out of WebAssembly's memory.
import type { Tree } from 'web-tree-sitter';
import { MAX_DEPTH } from '../limits.ts';
import { Pacer } from '../pacer.ts';
import { failureAt } from './location.ts';
import { firstError, parseUntil } from './parsing.ts';
import type { Range, SourceFile } from './syntax.ts';

/** A node of the grammar. Comments are left out. */
export interface Node extends Range {
  type: string;
  children: Node[];
}

const LEAVES = new Set(['literal_value', 'string_lit', 'variable_expr', 'legacy_index']);
/** The grammar drops the white space in a template's text, so that is read from between the other nodes. */
const SKIPPED = new Set([
  'comment',
  'template_literal',
  ',',
  '=',
  '.',
  'tuple_start',
  'tuple_end',
  'object_start',
  'object_end',
]);
/** The grammar spends up to this many nodes on one level of nesting. */
const NODES_PER_LEVEL = 4;

export const NOT_HCL = 'this is not valid HCL. `terraform validate` says more';

/** `prefix` and `suffix` are parsed around the file's text, and offsets still count from its start. */
export async function concreteTree(file: SourceFile, prefix = '', suffix = '\n'): Promise<Node> {
  const parser = await (await import('./grammar.ts')).newParser();
  const pacer = new Pacer();
  const text = prefix + readable(file.text) + suffix;
  let tree: Tree | undefined;
  try {
    tree = await parseUntil(parser, text, pacer, ({ hasError }) => hasError);
    if (!tree || tree.rootNode.hasError) {
      const start = Math.min((await firstError(parser, text, pacer)) - prefix.length, file.text.trimEnd().length);
      throw failureAt({ file, start: Math.max(start, 0) }, NOT_HCL);
    }
    return await copy(tree, file, prefix.length, pacer);
  } finally {
    tree?.delete();
    parser.delete();
  }
}

/**
 * Blanks out, at the same length, valid HCL that the grammar misreads: a byte order mark, a NUL, `$$${`, `1e3`, and a line
 * such as `EOT${x}` in a heredoc.
 */
function readable(text: string): string {
  return text
    .replace(/^\uFEFF/, ' ')
    .replaceAll('\0', '_')
    .replace(/\$\$\{|%%\{/g, '___')
    .replace(/^[ \t]*[\w-]+(?=[ \t]*[$%]\{)/gm, (word) => '_'.repeat(word.length))
    .replace(/\b\d+e[-+]?\d+\b/gi, (number) => '0'.repeat(number.length));
}

async function copy(tree: Tree, file: SourceFile, shift: number, pacer: Pacer): Promise<Node> {
  const cursor = tree.walk();
  const root: Node = { type: 'file', file, start: 0, end: file.text.length, children: [] };
  const parents = [root];
  try {
    if (!cursor.gotoFirstChild()) return root;
    for (let count = 1; ; count++) {
      if (count % 1024 === 0 && pacer.isDue) await pacer.pause();
      const type = cursor.nodeType;
      if (!SKIPPED.has(type)) {
        const node: Node = { type, file, start: cursor.startIndex - shift, end: cursor.endIndex - shift, children: [] };
        parents.at(-1)?.children.push(node);
        if (!LEAVES.has(type) && cursor.gotoFirstChild()) {
          if (parents.push(node) <= MAX_DEPTH * NODES_PER_LEVEL) continue;
          throw failureAt(node, `this is nested deeper than the limit of ${MAX_DEPTH} levels`);
        }
      }
      while (!cursor.gotoNextSibling()) {
        parents.pop();
        if (parents.length === 0 || !cursor.gotoParent()) return root;
      }
    }
  } finally {
    cursor.delete();
  }
}

export function textOf({ file, start, end }: Range): string {
  return file.text.slice(start, end);
}

export function span({ file, start }: Range, { end }: Range): Range {
  return { file, start, end };
}

export function childrenOf(node: Node, type: string): Node[] {
  return node.children.filter((child) => child.type === type);
}

export function childOf(node: Node, type: string, index = 0): Node {
  const child = childrenOf(node, type).at(index);
  if (!child) throw failureAt(node, NOT_HCL);
  return child;
}
