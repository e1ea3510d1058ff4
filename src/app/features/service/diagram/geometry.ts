// Across is in percent of the picture's width and down is in pixels, so nothing has to be measured.
import type { Graph, Link } from './graph.ts';
import type { Layout } from './layout.ts';

const NODE_HEIGHT = 52;
const ROW_HEIGHT = 62;
const MARK_HEIGHT = 22;
/** The space between columns, as a share of a column's width. */
const GUTTER = 0.42;
/** Where along its link a mark may sit, best first, counted from the end where fewer links meet. */
const MARK_PLACES = [0.44, 0.56, 0.34, 0.66, 0.26];

export interface Point {
  x: number;
  y: number;
}

export interface Curve {
  link: Link;
  start: Point;
  end: Point;
  /** Where to say that it differs. Absent when it does not, or when one of its nodes says so already. */
  mark?: Point;
}

export function columnWidth(columns: number): number {
  return 100 / (columns + (columns - 1) * GUTTER);
}

export function topOf(row: number): number {
  return row * ROW_HEIGHT;
}

export function heightOf({ rows }: Layout): number {
  return topOf(rows - 1) + NODE_HEIGHT;
}

export function curvesOf(graph: Graph, { rowOf }: Layout): Curve[] {
  const width = columnWidth(graph.columns.length);
  const leftOf = (id: string): number => (graph.byId.get(id)?.column ?? 0) * width * (1 + GUTTER);
  const middleOf = (id: string): number => topOf(rowOf(id)) + NODE_HEIGHT / 2;
  const marks: Point[] = [];
  const isFree = ({ x, y }: Point): boolean =>
    marks.every((mark) => Math.abs(mark.x - x) > width || Math.abs(mark.y - y) >= MARK_HEIGHT);

  return graph.links.map((link) => {
    const start = { x: leftOf(link.from) + width, y: middleOf(link.from) };
    const end = { x: leftOf(link.to), y: middleOf(link.to) };
    const isSaid = [link.from, link.to].some((id) => graph.byId.get(id)?.status === link.status);
    if (link.status === 'same' || isSaid) return { link, start, end };
    const isFanningOut = graph.outOf(link.from).length > graph.into(link.to).length;
    const places = MARK_PLACES.map((share) => along(start, end, isFanningOut ? 1 - share : share));
    const mark = places.find(isFree) ?? along(start, end, 0.5);
    marks.push(mark);
    return { link, start, end, mark };
  });
}

export function pathOf({ start, end }: Curve): string {
  const middle = (start.x + end.x) / 2;
  return `M${start.x} ${start.y}C${middle} ${start.y} ${middle} ${end.y} ${end.x} ${end.y}`;
}

/** A point on the curve that `pathOf` draws. */
function along(start: Point, end: Point, t: number): Point {
  return {
    x: start.x + (end.x - start.x) * (1.5 * t * (1 - t) + t ** 3),
    y: start.y + (end.y - start.y) * t * t * (3 - 2 * t),
  };
}
