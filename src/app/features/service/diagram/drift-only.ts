import type { Diagram, ResourceReport } from '../../../../core/diff/report.ts';
import type { Link, Node } from './graph.ts';

/**
 * A provider draws its diagram before ignores and values ahead of state are set apart. Those are not drift, so a node
 * whose resource is in sync after all is drawn as live has it, and so are the links that only it explains.
 */
export function driftOnly(
  { columns, nodes, links }: Diagram,
  resources: readonly Pick<ResourceReport, 'key' | 'status'>[],
): Diagram {
  const inSync = new Set<string | undefined>(
    resources.filter(({ status }) => status === 'in-sync').map(({ key }) => key),
  );
  const marked = nodes.filter(({ status }) => status !== 'same');
  const excused = new Set(marked.filter(({ resource }) => inSync.has(resource)).map(({ id }) => id));
  const drifted = new Set(marked.map(({ id }) => id).filter((id) => !excused.has(id)));
  const isExcused = ({ from, to }: Link): boolean =>
    (excused.has(from) || excused.has(to)) && !drifted.has(from) && !drifted.has(to);
  return {
    columns,
    nodes: nodes.flatMap((node) => (excused.has(node.id) ? asLive(node) : [node])),
    links: links.flatMap((link) => (isExcused(link) ? asLive(link) : [link])),
  };
}

function asLive<T extends Node | Link>(part: T): T[] {
  return part.status === 'missing' ? [] : [{ ...part, status: 'same' }];
}
