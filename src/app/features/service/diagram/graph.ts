import type { Diagram } from '../../../../core/diff/report.ts';

export type Node = Diagram['nodes'][number];
export type Link = Diagram['links'][number];

const NAMES = new Intl.Collator('en', { numeric: true });

/** A diagram, indexed for walking. */
export interface Graph extends Diagram {
  byId: ReadonlyMap<string, Node>;
  into(id: string): readonly Link[];
  outOf(id: string): readonly Link[];
  neighbours(id: string): string[];
}

/** Leaves out a link that lacks either end, since it cannot be drawn. */
export function graphOf({ columns, nodes, links: given }: Diagram): Graph {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const links = given.filter(({ from, to }) => byId.has(from) && byId.has(to));
  const incoming = new Map(nodes.map(({ id }): [string, Link[]] => [id, []]));
  const outgoing = new Map(nodes.map(({ id }): [string, Link[]] => [id, []]));
  for (const link of links) {
    incoming.get(link.to)?.push(link);
    outgoing.get(link.from)?.push(link);
  }
  const into = (id: string): Link[] => incoming.get(id) ?? [];
  const outOf = (id: string): Link[] => outgoing.get(id) ?? [];
  const neighbours = (id: string): string[] => [...into(id).map(({ from }) => from), ...outOf(id).map(({ to }) => to)];
  const byName = nodes.toSorted((a, b) => NAMES.compare(a.label, b.label));
  return { columns, nodes: byName, links, byId, into, outOf, neighbours };
}

export function keyOf({ from, to }: Link): string {
  return JSON.stringify([from, to]);
}

/** A node, all that leads to it and all that it leads to, nearest first. Never its siblings. */
export function pathThrough(graph: Graph, id: string): { nodes: Set<string>; links: Set<Link> } {
  const links = new Set<Link>();
  const walk = (linksAt: Graph['into'], end: 'from' | 'to'): Set<string> => {
    const reached = new Set([id]);
    for (const at of reached) {
      for (const link of linksAt(at)) {
        links.add(link);
        reached.add(link[end]);
      }
    }
    return reached;
  };
  return { nodes: new Set([...walk(graph.into, 'from'), ...walk(graph.outOf, 'to')]), links };
}
