import type { ServiceView } from '../../../../api/views.ts';
import type { ServiceEvent } from '../../../../core/episode/event.ts';
import { seenAt } from '../../../../core/episode/seen-at.ts';
import { MARKS } from '../../../lib/marks.ts';
import { REPAIR_STATUS } from '../../../lib/repair-status.ts';
import type { Look } from '../../../lib/status.ts';

/** An event or a repair. */
export interface Mark extends Omit<ServiceEvent, 'kind'> {
  kind: ServiceEvent['kind'] | 'repair';
  look: Look;
  /** Names the parts that it changed. */
  report?: ServiceView['report'];
  /** The moment that shows what came of it. */
  seenAt: number;
}

type Undated = Omit<Mark, 'seenAt'> & Pick<ServiceEvent, 'seenAt'>;

/** Oldest first. */
export function marksOf({ events, repairs, ...view }: ServiceView): Mark[] {
  const observations = [...view.observations, ...view.laterObservations];
  const ofEvents = events.map((event) => ({ ...event, look: MARKS[event.kind], report: view.report }));
  const ofRepairs = repairs.flatMap(({ id, confirmedAt, confirmedBy, reason, status, plan }): Undated[] => {
    if (confirmedAt === undefined) return [];
    const { label, tone } = REPAIR_STATUS[status];
    const look = status === 'succeeded' ? MARKS.repair : { ...MARKS.repair, tone };
    return [
      { id, kind: 'repair', at: confirmedAt, summary: `${label}: ${plan.title}`, by: confirmedBy, note: reason, look },
    ];
  });
  return [...ofEvents, ...ofRepairs]
    .map((mark) => ({ ...mark, seenAt: mark.seenAt ?? seenAt(mark, observations) }))
    .sort((a, b) => a.at - b.at);
}

/** Gathers marks, oldest first, that would cover one another. */
export function clustersOf(
  marks: readonly Mark[],
  xOf: (at: number) => number,
  room: number,
): { x: number; marks: Mark[] }[] {
  const clusters: { x: number; marks: Mark[] }[] = [];
  for (const mark of marks) {
    const [last, x] = [clusters.at(-1), xOf(mark.at)];
    if (last && x - last.x < room) last.marks.push(mark);
    else clusters.push({ x, marks: [mark] });
  }
  return clusters;
}
