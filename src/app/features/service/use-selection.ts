import { useMemo, useState } from 'react';
import { type Offer, type ServiceReport, subjectOf } from '../../../core/report.ts';

/** An offer that can repair some of its differences and leave the rest. */
export interface Choice {
  offer: Offer;
  subjects: string[];
  /** What its plain button repairs. Never something that only live has. */
  proposed: string[];
}

export interface Selection {
  choices: Choice[];
  isSelectable(subject: string): boolean;
  isTicked(subject: string): boolean;
  tick(subjects: readonly string[], isTicked: boolean): void;
}

function choicesIn({ resources, offers, held = [] }: ServiceReport): Choice[] {
  const unclaimed = new Map(
    resources.flatMap(({ key, differences }) =>
      differences.map((difference) => [subjectOf(key, difference), difference]),
    ),
  );
  for (const subject of held) unclaimed.delete(subject);
  return offers.flatMap((offer) => {
    const subjects = offer.selectable?.filter((subject) => unclaimed.has(subject)) ?? [];
    const resolved = new Set(offer.resolves);
    const proposed = subjects.filter((subject) => resolved.has(subject) && unclaimed.get(subject)?.kind !== 'added');
    // A difference has one checkbox, which belongs to the first offer that wants it.
    for (const subject of subjects) unclaimed.delete(subject);
    return subjects.length > 0 ? [{ offer, subjects, proposed }] : [];
  });
}

export function useSelection(report: ServiceReport): Selection {
  const choices = useMemo(() => choicesIn(report), [report]);
  // Once a person has chosen, a difference that turns up later is not ticked behind their back.
  const [chosen, setChosen] = useState<ReadonlySet<string>>();
  const ticked = chosen ?? new Set(choices.flatMap(({ proposed }) => proposed));
  const selectable = new Set(choices.flatMap(({ subjects }) => subjects));
  return {
    choices,
    isSelectable: (subject) => selectable.has(subject),
    isTicked: (subject) => ticked.has(subject),
    tick(subjects, isTicked): void {
      const next = new Set(ticked);
      for (const subject of subjects) {
        if (isTicked) next.add(subject);
        else next.delete(subject);
      }
      setChosen(next);
    },
  };
}
