// What a row of a change says about itself. What all its rows share is said once, above them.
import { Ban } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import type { OpenProblem } from '../../../../core/change/problems.ts';
import { Badge, SeverityBadge } from '../../../components/badge.tsx';
import { Checkbox } from '../../../components/checkbox.tsx';
import type { Ticks } from './use-ticks.ts';

export interface Marks {
  /** Undefined for what cannot be ticked. */
  checkbox(subject: string, name: string): ReactNode;
  badges(subject: string): ReactNode;
  /** Why it cannot be repaired, if it cannot. */
  obstacle(subject: string): ReactNode;
  isChoosing: boolean;
}

interface Context {
  change: OpenChange;
  open: ReadonlyMap<string, OpenProblem>;
  reasons: ReadonlyMap<string, string>;
  /** Absent where there is nothing to choose between. */
  ticks?: Ticks;
}

export function marksOf({ change, open, reasons, ticks }: Context): Marks {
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
    obstacle: (subject) =>
      reasons.has(subject) ? (
        <p className="flex gap-1.5 text-muted text-xs/5">
          <Ban className="mt-0.75 size-3.5" />
          <span className="wrap-anywhere min-w-0">
            <span className="font-medium text-ink">Cannot be repaired here.</span> {reasons.get(subject)}
          </span>
        </p>
      ) : undefined,
  };
}
