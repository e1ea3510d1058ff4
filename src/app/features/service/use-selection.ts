import { useMemo, useState } from 'react';
import { type Offer, type ResourceReport, type ServiceReport, subjectOf } from '../../../core/diff/report.ts';

interface Choices {
  /** All that can be ticked. */
  subjects: string[];
  /** What is ticked at first: what the offers' own buttons repair, and never something that only live has. */
  proposed: string[];
  /** There is something to tick, and no difference is left out. */
  coversDifferences: boolean;
  /** Why a difference cannot be repaired. */
  blockedReasons: ReadonlyMap<string, string>;
}

export interface Selection extends Choices {
  ticked: string[];
  isSelectable(subject: string): boolean;
  isTicked(subject: string): boolean;
  tick(subjects: readonly string[], isTicked: boolean): void;
}

/** A resource that the CDN no longer has is ticked by its finding. */
export function missingSubject({ key, findings }: ResourceReport): string | undefined {
  const finding = findings.find(({ rule }) => rule === 'resource-missing');
  return finding && subjectOf(key, finding);
}

/** The first offer that can repair just these. */
export function offerFor(subjects: readonly string[], { offers }: ServiceReport): Offer | undefined {
  return offers.find(({ selectable }) => selectable && isWithin(subjects, selectable));
}

function isWithin(some: readonly string[], all: readonly string[]): boolean {
  const known = new Set(all);
  return some.every((subject) => known.has(subject));
}

function choicesIn({ resources, offers, held = [], unrepairable = [] }: ServiceReport): Choices {
  const choosing = offers.filter(({ selectable }) => selectable);
  const selectable = new Set(choosing.flatMap((offer) => offer.selectable ?? []));
  const resolved = new Set(choosing.flatMap(({ resolves }) => resolves));
  const shown = new Set<string | undefined>(resources.map(missingSubject));
  for (const { key, differences, absorbed } of resources) {
    for (const difference of [...differences, ...absorbed]) {
      shown.add(subjectOf(key, difference));
      if (difference.kind === 'added') resolved.delete(subjectOf(key, difference));
    }
  }
  for (const subject of held) shown.delete(subject);
  const subjects = [...selectable].filter((subject) => shown.has(subject));
  const tickable = new Set(subjects);
  return {
    subjects,
    coversDifferences:
      subjects.length > 0 &&
      resources.every(({ key, differences }) => differences.every((one) => tickable.has(subjectOf(key, one)))),
    proposed: subjects.filter((subject) => resolved.has(subject)),
    blockedReasons: new Map(unrepairable.map(({ subject, reason }) => [subject, reason])),
  };
}

export function useSelection(report: ServiceReport): Selection {
  const choices = useMemo(() => choicesIn(report), [report]);
  // Once a person has chosen, a difference that turns up later is not ticked behind their back.
  const [chosen, setChosen] = useState<ReadonlySet<string>>();
  const selectable = useMemo(() => new Set(choices.subjects), [choices]);
  const ticked = useMemo(() => chosen ?? new Set(choices.proposed), [chosen, choices]);
  const inOrder = useMemo(() => choices.subjects.filter((subject) => ticked.has(subject)), [choices, ticked]);
  // A tick ends with its difference, and is not there again when that comes back.
  if (chosen && inOrder.length < chosen.size) setChosen(new Set(inOrder));
  return {
    ...choices,
    ticked: inOrder,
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
