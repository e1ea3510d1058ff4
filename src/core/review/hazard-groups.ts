import { groupBy } from '../collections.ts';
import type { Hazard } from './hazard.ts';

/** Hazards that end in the same explanation and have the same remedy, so that both are said once. */
export interface HazardGroup extends Omit<Hazard, 'address' | 'path' | 'location'> {
  /** Worst first. `detail` is what is true of this one alone, and a hazard that stands alone has none. */
  places: (Pick<Hazard, 'address' | 'severity' | 'location'> & { detail?: string })[];
}

/** Given hazards worst first, each group has the place, the severity and the title of its worst. */
export function groupHazards(hazards: readonly Hazard[]): HazardGroup[] {
  const alike = groupBy(hazards, ({ rule, message, advice, order }) =>
    JSON.stringify([rule, sentencesOf(message).at(-1), advice, order]),
  );
  return [...alike.values()].flatMap(([worst, ...others]) => (worst ? groupOf(worst, others) : []));
}

function groupOf(worst: Hazard, others: readonly Hazard[]): HazardGroup {
  const { address, location, path: _, ...words } = worst;
  if (others.length === 0) return { ...words, places: [{ address, location, severity: worst.severity }] };
  const all = [worst, ...others];
  const message = sharedEnding(all.map((one) => sentencesOf(one.message)));
  const isOneTitle = others.every(({ title }) => title === worst.title);
  return {
    ...words,
    title: `${worst.title}, and ${others.length} more like it`,
    message,
    places: all.map((one) => ({
      address: one.address,
      location: one.location,
      severity: one.severity,
      detail: one.message.slice(0, -message.length).trimEnd() || (isOneTitle ? undefined : one.title),
    })),
  };
}

function sharedEnding([first = [], ...others]: readonly string[][]): string {
  const lastOwn = first.findLastIndex((sentence, at) => others.some((one) => one.at(at - first.length) !== sentence));
  return first.slice(lastOwn + 1).join(' ');
}

function sentencesOf(text: string): string[] {
  return text.split(/(?<=\.) /);
}
