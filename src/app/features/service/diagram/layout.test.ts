import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { matchingPart, notablePart } from './excerpt.ts';
import { type Graph, graphOf, type Link, pathThrough } from './graph.ts';
import { layOut } from './layout.ts';

const COLUMNS = ['a', 'b', 'c'];

/** Links such as "a1 b2", or "a1 b2 missing". A node's letter is its column. */
function graph(lines: readonly string[]): Graph {
  const links = lines.map((line): Link => {
    const [from = '', to = '', status] = line.split(' ');
    return { from, to, status: status === 'missing' ? status : 'same' };
  });
  const ids = [...new Set(links.flatMap(({ from, to }) => [from, to]))];
  const nodes = ids.map((id) => ({ id, label: id, column: COLUMNS.indexOf(id.charAt(0)), status: 'same' as const }));
  return graphOf({ columns: COLUMNS, nodes, links });
}

function labels({ nodes }: Graph): string[] {
  return nodes.map(({ label }) => label);
}

const HUNDRED = Array.from({ length: 100 }, (_, index) => [`a0 b${index}`, `b${index} c${index % 10}`]).flat();

describe('the layout', () => {
  it('untangles links that need not cross', () => {
    const tangled = graph(['a1 b3', 'a2 b2', 'a3 b1', 'a1 b4', 'b1 c1', 'b2 c3', 'b3 c2', 'b4 c2']);
    const { rowOf } = layOut(tangled);
    const cross = (one: Link, other: Link): boolean =>
      one.from[0] === other.from[0] && (rowOf(one.from) - rowOf(other.from)) * (rowOf(one.to) - rowOf(other.to)) < 0;
    expect(tangled.links.filter((one) => tangled.links.some((other) => cross(one, other)))).toEqual([]);
  });

  it('never lets nodes overlap or leave the picture', () => {
    const line = fc
      .tuple(fc.boolean(), fc.nat(12), fc.nat(12))
      .map(([isLeft, from, to]) => (isLeft ? `a${from} b${to}` : `b${from} c${to}`));
    fc.assert(
      fc.property(fc.uniqueArray(line, { maxLength: 40 }), (lines) => {
        const { columns, rowOf, rows } = layOut(graph(lines));
        for (const nodes of columns) {
          let free = 0;
          for (const { id } of nodes) {
            expect(rowOf(id)).toBeGreaterThanOrEqual(free);
            free = rowOf(id) + 1;
          }
          expect(free).toBeLessThanOrEqual(rows);
        }
      }),
    );
  });
});

describe('a path', () => {
  it('leaves out siblings', () => {
    const { nodes } = pathThrough(graph(['a1 b1', 'a1 b2', 'b1 c1', 'b2 c1']), 'b1');
    expect([...nodes].sort()).toEqual(['a1', 'b1', 'c1']);
  });
});

describe('a large diagram', () => {
  it('starts with what differs and its path, without the rest of a hub', () => {
    expect(labels(notablePart(graph([...HUNDRED, 'a1 b42 missing']), () => false))).toEqual(['a0', 'a1', 'b42', 'c2']);
  });

  it('starts with a node that has a finding', () => {
    expect(labels(notablePart(graph(HUNDRED), (id) => id === 'b77'))).toEqual(['a0', 'b77', 'c7']);
  });

  it('shows a few whole paths when nothing differs', () => {
    expect(labels(notablePart(graph(HUNDRED), () => false)).join(' ')).toBe('a0 b0 b1 b2 b3 c0 c1 c2 c3');
  });

  it('finds a node whatever the case', () => {
    expect(labels(matchingPart(graph(HUNDRED), ' B63 '))).toEqual(['a0', 'b63', 'c3']);
  });
});
