// Chooses the part of a large diagram that is shown first.
import { type Graph, graphOf, type Link } from './graph.ts';

/** A column of up to this many is shown whole. */
const ROWS = 8;
/** What is asked for may take more room than its surroundings, but not without end. */
const MOST_ROWS = 16;
/** A node with more links than this on one side is a hub: what else hangs on it says little about a difference. */
const HUB = 4;

export function isLarge({ columns, nodes }: Graph): boolean {
  return columns.some((_, index) => nodes.filter(({ column }) => column === index).length > ROWS);
}

/** What differs or has a finding, with its paths. */
export function notablePart(graph: Graph, isFlagged: (id: string) => boolean): Graph {
  const notable = [
    ...graph.links.filter(({ status }) => status !== 'same').flatMap(({ from, to }) => [from, to]),
    ...graph.nodes.filter(({ id, status }) => status !== 'same' || isFlagged(id)).map(({ id }) => id),
  ];
  return notable.length > 0 ? around(graph, notable, HUB) : around(graph, sampleOf(graph), ROWS);
}

export function matchingPart(graph: Graph, query: string): Graph {
  const wanted = query.trim().toLowerCase();
  const found = graph.nodes.filter(({ label, detail = '' }) => `${label} ${detail}`.toLowerCase().includes(wanted));
  return around(
    graph,
    found.map(({ id }) => id),
    Number.POSITIVE_INFINITY,
  );
}

/** The wanted nodes, and as much of their paths as there is room for. A path ends where it forks too widely. */
function around(graph: Graph, wanted: readonly string[], widestFork: number): Graph {
  const shown = new Set<string>();
  const filled = graph.columns.map(() => 0);
  const show = (id: string, limit: number): boolean => {
    const column = graph.byId.get(id)?.column ?? 0;
    const rows = filled[column] ?? 0;
    if (!shown.has(id) && rows < limit) {
      shown.add(id);
      filled[column] = rows + 1;
    }
    return shown.has(id);
  };
  const seeds = wanted.filter((id) => show(id, MOST_ROWS));

  const follow = (linksAt: (id: string) => readonly Link[], end: 'from' | 'to'): void => {
    const reached = new Set(seeds);
    for (const id of reached) {
      const links = linksAt(id);
      if (links.length > widestFork) continue;
      // Every node gets one link, however full the next column is, so that none seems to be cut off.
      for (const [rank, link] of links.entries()) {
        if (show(link[end], rank === 0 ? MOST_ROWS : ROWS)) reached.add(link[end]);
      }
    }
  };
  follow(graph.into, 'from');
  follow(graph.outOf, 'to');
  return graphOf({ ...graph, nodes: graph.nodes.filter(({ id }) => shown.has(id)) });
}

/** With nothing to point at: the top of the longest column, and its paths. */
function sampleOf({ columns, nodes }: Graph): string[] {
  const byColumn = columns.map((_, index) => nodes.filter(({ column }) => column === index));
  const [longest = []] = byColumn.sort((a, b) => b.length - a.length);
  return longest.slice(0, ROWS / 2).map(({ id }) => id);
}
