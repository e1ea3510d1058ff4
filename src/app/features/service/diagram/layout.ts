// A layered drawing. Each column in turn is sorted by the mean row of its nodes' neighbours, which removes most
// crossings; then each node moves as near to that row as the order allows, which straightens the links.
import type { Graph, Node } from './graph.ts';

const SWEEPS = 4;

export interface Layout {
  /** Top to bottom. */
  columns: Node[][];
  /** In rows from the top, which need not be whole. */
  rowOf(id: string): number;
  rows: number;
}

export function layOut(graph: Graph): Layout {
  const columns = graph.columns.map((_, index) => graph.nodes.filter(({ column }) => column === index));
  const rows = new Map(columns.flatMap((nodes) => nodes.map(({ id }, row) => [id, row] as const)));
  const rowOf = (id: string): number => rows.get(id) ?? 0;

  const settle = (nodes: Node[], pullOn: (id: string) => string[]): void => {
    const wishes = new Map(nodes.map(({ id }) => [id, mean(pullOn(id).map(rowOf)) ?? rowOf(id)]));
    const wishOf = ({ id }: Node): number => wishes.get(id) ?? 0;
    nodes.sort((a, b) => wishOf(a) - wishOf(b));
    const spread = spreadOut(nodes.map(wishOf));
    for (const [index, { id }] of nodes.entries()) rows.set(id, spread[index] ?? index);
  };
  const fromLeft = (id: string): string[] => graph.into(id).map(({ from }) => from);
  const fromRight = (id: string): string[] => graph.outOf(id).map(({ to }) => to);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const nodes of columns.slice(1)) settle(nodes, fromLeft);
    for (const nodes of columns.slice(0, -1).reverse()) settle(nodes, fromRight);
  }

  // The longest column is packed and sets the height. The others follow it outwards, within that height.
  const height = Math.max(0, ...columns.map(({ length }) => length));
  const anchor = columns.findIndex(({ length }) => length === height);
  const confine = (nodes: Node[]): void => {
    for (const [index, { id }] of nodes.entries()) {
      rows.set(id, Math.min(Math.max(Math.round(2 * rowOf(id)) / 2, index), height - nodes.length + index));
    }
  };
  confine(columns[anchor] ?? []);
  for (const nodes of columns.slice(anchor + 1)) {
    settle(nodes, fromLeft);
    confine(nodes);
  }
  for (const nodes of columns.slice(0, anchor).reverse()) {
    settle(nodes, fromRight);
    confine(nodes);
  }
  return { columns, rowOf, rows: height };
}

function mean(values: readonly number[]): number | undefined {
  return values.length === 0 ? undefined : values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The rows nearest to these ascending wishes that are at least one apart: runs that collide move as one block. */
function spreadOut(wishes: readonly number[]): number[] {
  const blocks: { top: number; size: number }[] = [];
  for (const wish of wishes) {
    let block = { top: wish, size: 1 };
    for (let above = blocks.at(-1); above && above.top + above.size > block.top; above = blocks.at(-1)) {
      const size = above.size + block.size;
      block = { top: (above.top * above.size + (block.top - above.size) * block.size) / size, size };
      blocks.pop();
    }
    blocks.push(block);
  }
  return blocks.flatMap(({ top, size }) => Array.from({ length: size }, (_, offset) => top + offset));
}
