import { childOf, childrenOf, concreteTree, NOT_HCL, type Node, span, textOf } from './concrete-tree.ts';
import { expressionOf } from './expressions.ts';
import { failureAt } from './location.ts';
import type { Attribute, Block, Body, Range, SourceFile, Template } from './syntax.ts';
import { templateParts, unquoted } from './templates.ts';

/** Throws a `Failure` that names the file and the line. */
export async function parseHcl(file: SourceFile): Promise<Body> {
  const root = await concreteTree(file);
  if (root.children.some(({ type }) => type === 'object')) throw failureAt(root, NOT_HCL);
  return bodyOf(root, span(root, root));
}

/** A file for `templatefile()`. The grammar has no rule for one, so it is read as a heredoc. */
export async function parseTemplate(file: SourceFile): Promise<Template> {
  const whole = { file, start: 0, end: file.text.length };
  let nodes: Node[] = [];
  if (/[$%]\{/.test(file.text)) {
    const word = 'END_OF_A_TEMPLATE_FILE';
    let node = await concreteTree(file, `a=<<${word}\n`, `\n${word}\n`);
    for (const type of ['body', 'attribute', 'expression', 'template_expr', 'heredoc_template']) {
      node = childOf(node, type);
    }
    if (node.end <= whole.end) throw failureAt(node, NOT_HCL);
    nodes = node.children;
  }
  const inside = { ...whole, start: Number(file.text.startsWith('\uFEFF')) };
  return { kind: 'template', form: 'file', ...whole, parts: templateParts('file', inside, nodes, expressionOf) };
}

function bodyOf(parent: Node, range: Range): Body {
  const nodes = childrenOf(parent, 'body')[0]?.children ?? [];
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  checkLines(nodes, range, parent.type === 'block');
  for (const node of nodes) {
    const name = textOf(childOf(node, 'identifier'));
    if (node.type === 'block') blocks.push(blockOf(node, name));
    else if (attributes.has(name)) throw failureAt(node, `${name} is set twice`);
    else {
      const value = expressionOf(childOf(node, 'expression'));
      attributes.set(name, { ...span(node, value), name, value });
    }
  }
  return { ...range, attributes: [...attributes.values()], blocks };
}

function blockOf(node: Node, type: string): Block {
  const labels = node.children
    .slice(1)
    .filter((child) => child.type === 'identifier' || child.type === 'string_lit')
    .map((label) => (label.type === 'identifier' ? textOf(label) : unquoted(label)));
  const inside = { file: node.file, start: childOf(node, 'block_start').end, end: childOf(node, 'block_end').start };
  return { ...span(node, node), type, labels, body: bodyOf(node, inside) };
}

/** The grammar takes a line's end for any white space, where Terraform insists on it. */
function checkLines(nodes: readonly Node[], { file, start, end }: Range, isInBlock: boolean): void {
  const hasBreak = (from: number, to: number): boolean => file.text.slice(from, to).includes('\n');
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last) return;
  const crowded = nodes.find((node, index) => index > 0 && !hasBreak(nodes[index - 1]?.end ?? 0, node.start));
  if (crowded) throw failureAt(crowded, 'each argument and block needs a line of its own');
  if (!isInBlock) return;
  const [opensLine, closesLine] = [hasBreak(start, first.start), hasBreak(last.end, end)];
  if (opensLine !== closesLine || (!opensLine && (first !== last || first.type === 'block'))) {
    throw failureAt(
      opensLine ? last : first,
      'a block is either one argument on one line, or has its braces on other lines than its content',
    );
  }
}
