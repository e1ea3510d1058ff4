// What a row of a change says about itself. What all its rows share is said once, above them.
import { Ban } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import type { OpenProblem } from '../../../../core/change/problems.ts';
import { groupBy } from '../../../../core/collections.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { Badge, SeverityBadge } from '../../../components/badge.tsx';
import { Checkbox } from '../../../components/checkbox.tsx';
import { CodeLink } from '../../../components/host-link.tsx';
import type { Ticks } from './use-ticks.ts';

export interface Marks {
  /** Undefined for what cannot be ticked. */
  checkbox(subject: string, name: string): ReactNode;
  badges(subject: string): ReactNode;
  /** Where the code has it, if that is known. */
  place(subject: string): ReactNode;
  /** Why it cannot be repaired, if it cannot. */
  obstacle(subject: string): ReactNode;
  isChoosing: boolean;
}

interface Context {
  change: OpenChange;
  open: ReadonlyMap<string, OpenProblem>;
  obstacles: Obstacles;
  locations: ServiceView['locations'];
  /** Absent where there is nothing to choose between. */
  ticks?: Ticks;
}

export function marksOf({ change, open, obstacles: { reasons, shared }, locations, ticks }: Context): Marks {
  return {
    isChoosing: Boolean(ticks?.tickable.length),
    checkbox: (subject, name) =>
      ticks?.isTickable(subject) ? (
        <Checkbox
          aria-label={`Select ${name}`}
          checked={ticks.isTicked(subject)}
          onChange={(isTicked) => ticks.tick([subject], isTicked)}
        />
      ) : undefined,
    badges(subject): ReactNode {
      const one = open.get(subject);
      if (!one) return <Badge>Never applied</Badge>;
      return (
        <>
          {one.severity !== change.severity && <SeverityBadge severity={one.severity} />}
          {one.isHeld && !change.isHeld && <Badge tone="accent">Held</Badge>}
        </>
      );
    },
    place: (subject) => <CodeLink location={locations?.[subject]} />,
    obstacle(subject): ReactNode {
      const reason = reasons.get(subject);
      if (reason === undefined) return undefined;
      return <Obstacle title="Cannot be repaired here.">{reason !== shared?.reason && reason}</Obstacle>;
    },
  };
}

export interface Obstacles {
  /** Why each cannot be repaired, by subject. */
  reasons: ReadonlyMap<string, string>;
  /** The reason that most rows have, if several do. */
  shared?: { reason: string; rows: number };
}

export function obstaclesIn({ subjects }: OpenChange, { unrepairable = [] }: ServiceReport): Obstacles {
  const reasons = new Map(unrepairable.map(({ subject, reason }) => [subject, reason]));
  const own = subjects.flatMap((subject) => reasons.get(subject) ?? []);
  const [shared] = [...groupBy(own, (reason) => reason)]
    .map(([reason, { length }]) => ({ reason, rows: length }))
    .filter(({ rows }) => rows > 1)
    .sort((a, b) => b.rows - a.rows);
  return { reasons, shared };
}

export function Obstacle({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <p className="flex gap-1.5 text-muted text-xs/5">
      <Ban className="mt-0.75 size-3.5" />
      <span className="wrap-anywhere min-w-0">
        <span className="font-medium text-ink">{title}</span> {children}
      </span>
    </p>
  );
}
