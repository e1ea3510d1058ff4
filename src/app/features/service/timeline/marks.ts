import { ArrowUp, Check, Pencil, PowerOff, RefreshCw, Undo2, Wrench } from 'lucide-react';
import type { ServiceView } from '../../../../api/views.ts';
import type { Observation } from '../../../../core/episode/episode.ts';
import type { ServiceEvent } from '../../../../core/episode/event.ts';
import { MINUTE } from '../../../../core/time/clock.ts';
import { REPAIR_STATUS } from '../../../lib/repair-status.ts';
import type { Look } from '../../../lib/status.ts';
import { isAwaitingScan } from './bands.ts';

/** An event or a repair. */
export interface Mark extends Omit<ServiceEvent, 'kind'> {
  kind: ServiceEvent['kind'] | 'repair';
  look: Look;
  /** The moment that shows what came of it. */
  seenAt: number;
}

type Undated = Omit<Mark, 'seenAt'> & Pick<ServiceEvent, 'seenAt'>;

export const MARKS: Record<Mark['kind'], Look> = {
  activation: { label: 'Activation', tone: 'neutral', icon: ArrowUp },
  rollback: { label: 'Rollback', tone: 'warning', icon: Undo2 },
  deactivation: { label: 'Deactivation', tone: 'danger', icon: PowerOff },
  edit: { label: 'Edit', tone: 'neutral', icon: Pencil },
  apply: { label: 'Apply', tone: 'good', icon: Check },
  refresh: { label: 'Refresh', tone: 'caution', icon: RefreshCw },
  repair: { label: 'Repair', tone: 'accent', icon: Wrench },
};

const LONGEST_LAG = 5 * MINUTE;

/** Oldest first. */
export function marksOf({ events, repairs, ...view }: ServiceView): Mark[] {
  const observations = [...view.observations, ...view.laterObservations];
  const ofEvents = events.map((event) => ({ ...event, look: MARKS[event.kind] }));
  const ofRepairs = repairs.flatMap(({ id, confirmedAt, confirmedBy, status, plan }): Undated[] => {
    if (confirmedAt === undefined) return [];
    const { label, tone } = REPAIR_STATUS[status];
    const look = status === 'succeeded' ? MARKS.repair : { ...MARKS.repair, tone };
    return [{ id, kind: 'repair', at: confirmedAt, summary: `${label}: ${plan.title}`, by: confirmedBy, look }];
  });
  return [...ofEvents, ...ofRepairs]
    .map((mark) => ({ ...mark, seenAt: mark.seenAt ?? seenAt(mark, observations) }))
    .sort((a, b) => a.at - b.at);
}

/** A scan sees a change a little after it was made. A version that none saw is shown as the records have it. */
function seenAt({ kind, at, version }: Undated, observations: readonly Observation[]): number {
  if (kind === 'apply' || kind === 'refresh') return at;
  const soon = observations.filter(({ from }) => from >= at && from <= at + LONGEST_LAG);
  if (!version) return soon.find((observation) => !isAwaitingScan(observation))?.from ?? at;
  const served = kind === 'deactivation' ? undefined : version;
  const start = soon.findIndex((observation) => observation.served === served);
  const end = soon.findIndex((observation, index) => index > start && observation.served !== served);
  const own = start < 0 ? [] : soon.slice(start, end < 0 ? undefined : end);
  return (own.find((observation) => !isAwaitingScan(observation)) ?? own[0])?.from ?? at;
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
