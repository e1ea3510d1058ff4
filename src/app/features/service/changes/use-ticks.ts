import { useMemo, useState } from 'react';
import type { OpenProblem } from '../../../../core/change/problems.ts';

export interface Ticks {
  /** All that can be ticked, and those of them that are. */
  tickable: readonly OpenProblem[];
  ticked: readonly OpenProblem[];
  isTickable(subject: string): boolean;
  isTicked(subject: string): boolean;
  tick(subjects: readonly string[], isTicked: boolean): void;
}

/** Nothing is ticked at first, and a problem that turns up later is never ticked behind anyone's back. */
export function useTicks(problems: readonly OpenProblem[]): Ticks {
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const tickable = useMemo(() => problems.filter(({ isHeld, isLastKnown }) => !isHeld && !isLastKnown), [problems]);
  const subjects = useMemo(() => new Set(tickable.map(({ subject }) => subject)), [tickable]);
  const ticked = useMemo(() => tickable.filter(({ subject }) => chosen.has(subject)), [tickable, chosen]);
  // A tick ends with its problem, and is not there again when that comes back.
  if ([...chosen].some((subject) => !subjects.has(subject))) setChosen(new Set(ticked.map(({ subject }) => subject)));
  return {
    tickable,
    ticked,
    isTickable: (subject) => subjects.has(subject),
    isTicked: (subject) => chosen.has(subject),
    tick(some, isTicked): void {
      const next = new Set(chosen);
      // A finding is mended by way of the differences behind it, so they go with it.
      const named = new Set(some);
      const behind = tickable.filter((one) => one.behind.some((finding) => named.has(finding)));
      for (const subject of [...some, ...behind.map((one) => one.subject)]) {
        if (isTicked) next.add(subject);
        else next.delete(subject);
      }
      setChosen(next);
    },
  };
}
