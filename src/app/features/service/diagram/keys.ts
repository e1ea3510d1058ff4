import type { Graph, Node } from './graph.ts';
import type { Layout } from './layout.ts';

/** Where an arrow key leads. Left and right follow a link if there is one, and go to the nearest row. */
export function stepFrom(node: Node, key: string, graph: Graph, { columns, rowOf }: Layout): Node | undefined {
  const own = columns[node.column] ?? [];
  const nearestIn = (others: Node[][]): Node | undefined => {
    const next = others.find(({ length }) => length > 0) ?? [];
    const neighbours = new Set(graph.neighbours(node.id));
    const linked = next.filter(({ id }) => neighbours.has(id));
    const distance = ({ id }: Node): number => Math.abs(rowOf(id) - rowOf(node.id));
    return (linked.length > 0 ? linked : next).toSorted((a, b) => distance(a) - distance(b))[0];
  };
  switch (key) {
    case 'ArrowUp':
      return own[own.indexOf(node) - 1] ?? node;
    case 'ArrowDown':
      return own[own.indexOf(node) + 1] ?? node;
    case 'ArrowLeft':
      return nearestIn(columns.slice(0, node.column).reverse()) ?? node;
    case 'ArrowRight':
      return nearestIn(columns.slice(node.column + 1)) ?? node;
    default:
      return undefined;
  }
}
