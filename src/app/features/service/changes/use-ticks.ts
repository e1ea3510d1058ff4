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

export interface Selection {
  chosen: ReadonlySet<string>;
  setChosen(chosen: ReadonlySet<string>): void;
}

function canBeTicked(problem: OpenProblem | undefined): boolean {
  return problem !== undefined && !problem.isHeld && !problem.isLastKnown;
}

/**
 * It is the page's and not a card's, because a scan can regroup the cards, and a card that lost its ticks would act on
 * its whole change. A problem that turns up later is never ticked behind anyone's back.
 */
export function useSelection(open: ReadonlyMap<string, OpenProblem>): Selection {
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  // A tick ends with its problem, and is not there again when that comes back.
  const left = [...chosen].filter((subject) => canBeTicked(open.get(subject)));
  if (left.length < chosen.size) setChosen(new Set(left));
  return { chosen, setChosen };
}

/** The part of the selection that one card shows and changes. */
export function useTicks(problems: readonly OpenProblem[], { chosen, setChosen }: Selection): Ticks {
  const tickable = useMemo(() => problems.filter(canBeTicked), [problems]);
  const subjects = useMemo(() => new Set(tickable.map(({ subject }) => subject)), [tickable]);
  const ticked = useMemo(() => tickable.filter(({ subject }) => chosen.has(subject)), [tickable, chosen]);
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
