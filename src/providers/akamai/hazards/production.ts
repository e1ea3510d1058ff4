// How near a change is to production.

import { type PlannedChange, refersTo, writes } from '../../../core/review/plan.ts';
import { quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { numberAt, textAt, valueAt } from '../../../core/value/value.ts';

export interface Production {
  /** What it changes is served there now, as far as the plan shows. */
  isServed: boolean;
  /** The same apply puts it there. */
  goesLive: boolean;
}

export function productionOf(change: PlannedChange, all: readonly PlannedChange[]): Production {
  const { kind, before } = change;
  if (kind === 'activation' || kind === 'hostname-bucket')
    return { isServed: isOnProduction(before), goesLive: isOnProduction(before) };
  const activations = all.filter((other) => other.kind === 'activation' && activates(other, change));
  return {
    // The property's own number lags behind the activations of its last apply.
    isServed:
      Boolean(numberAt(before?.fields, 'production_version')) || activations.some((one) => isOnProduction(one.before)),
    goesLive: activations.some((one) => writes(one) && isOnProduction(one.after) && movesVersion(one)),
  };
}

export function nameOf({ kind, id, fields }: Resource): string {
  return `${id.startsWith('inc') || kind === 'include' ? 'include' : 'property'} ${quoted(textAt(fields, 'name') || (id.split(':')[0] ?? id))}`;
}

export function activates({ before, after, references }: PlannedChange, asset: PlannedChange): boolean {
  const isNamed = [before, after].some((side) => side?.id.split(':')[0] === asset.before?.id);
  const used = [...(references.property_id ?? []), ...(references.include_id ?? [])];
  // A reference with no key stands for every instance, so it counts only where the id is not known.
  return isNamed || (!after?.id && used.some((reference) => refersTo(reference, asset.address)));
}

/** A network that the plan hides is taken to be the one that matters. */
function isOnProduction(side: Resource | undefined): boolean {
  return textAt(side?.fields, 'network') === 'PRODUCTION' || hidesNetwork(side);
}

export function hidesNetwork(side: Resource | undefined): boolean {
  return typeof valueAt(side?.fields, 'network') === 'object';
}

function movesVersion({ before, after }: PlannedChange): boolean {
  return !isOnProduction(before) || valueAt(before?.fields, 'version') !== valueAt(after?.fields, 'version');
}
