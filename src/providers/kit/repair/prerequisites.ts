import { formatPath } from '../../../core/diff/difference.ts';
import { subjectAt } from '../../../core/diff/hostnames.ts';
import type { Need, Restorable, Restore } from './driver.ts';
import type { WhyOffLimits } from './off-limits.ts';

/** The chosen items, followed by all that they need. With an `obstacle`, one of those is not to be had. */
export function withPrerequisites<Item extends Restorable>(
  chosen: readonly Item[],
  { items: all, needs }: Pick<Restore<Item>, 'items' | 'needs'>,
  whyOffLimits: WhyOffLimits,
): { items: Item[]; obstacle?: string } {
  const items = [...chosen];
  const included = new Set(items.map(({ subject }) => subject));
  const bySubject = new Map(all.toReversed().map((item) => [item.subject, item]));
  for (let asked = 0; asked < items.length; ) {
    asked = items.length;
    for (const need of needs?.(items) ?? []) {
      const options = need.options.map(({ item, ...place }) => ({
        ...place,
        item: bySubject.get(item?.subject ?? subjectAt(place)) ?? item,
      }));
      const usable = options.flatMap(({ item, ...place }) =>
        item && !item.blockedReason && (included.has(item.subject) || !whyOffLimits(place)) ? [item] : [],
      );
      const obstacle = usable.length === 0 && whyUnmet({ ...need, options }, whyOffLimits);
      if (obstacle) return { items, obstacle };
      for (const item of usable.filter(({ subject }) => !included.has(subject))) {
        included.add(item.subject);
        items.push({ ...item, change: { ...item.change, neededBecause: need.because } });
      }
    }
  }
  return { items };
}

const LEFT_OUT = {
  held: 'it is held. Release that hold, or leave out what needs it',
  ignored: 'it is ignored: something else owns it. Leave out what needs it',
  other: 'that is no difference that a restore may write. Put it back first, or leave out what needs it',
};

function whyUnmet({ options, because, wording }: Need<Restorable>, whyOffLimits: WhyOffLimits): string | undefined {
  const option = options.find(({ item }) => item) ?? options[0];
  if (!option) return undefined;
  const needed = wording ?? `${formatPath(option.path)} must change too, because ${because}`;
  const [offLimits, reason] = [whyOffLimits(option), option.item?.blockedReason];
  return reason && !offLimits ? `${needed}. ${reason}` : `${needed}, but ${LEFT_OUT[offLimits ?? 'other']}.`;
}
