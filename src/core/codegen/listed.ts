// A plan compares what means nothing to the CDN, such as the order of a set, so code must have that as it is live.
import { groupBy, once } from '../collections.ts';
import type { Difference } from '../diff/difference.ts';
import type { ResourceReport } from '../diff/report.ts';
import { canonicalJson } from '../value/json.ts';
import { type Group, isGroup, isSet, valueAt } from '../value/value.ts';
import { type Keeping, withSide } from './keeping.ts';

type Beside = NonNullable<ResourceReport['beside']>;

/** Each list that has gained or lost a member, and each new block that `listed`, which reads live whole, says more of. */
export function asListed(differences: readonly Difference[], live: Group, listed: () => Group): Beside {
  const read = once(listed);
  const owners = groupBy(differences, ({ path }) => JSON.stringify(path.slice(0, -1)));
  const lists = [...owners.values()].flatMap(([first]): Beside => {
    const path = first?.path.slice(0, -1) ?? [];
    const fields = isSet(valueAt(live, ...path)) ? valueAt(read(), ...path) : undefined;
    return isSet(fields) && fields.order ? [{ path, fields }] : [];
  });
  const blocks = differences.flatMap(({ path, kind, live }): Beside => {
    const fields = kind === 'added' && isGroup(live) ? valueAt(read(), ...path) : undefined;
    return isGroup(fields) && canonicalJson(fields) !== canonicalJson(live) ? [{ path, fields }] : [];
  });
  return [...lists, ...blocks];
}

/** With what the scan noted beside its lists and its new blocks. */
export function withListed(keeping: Keeping): Keeping {
  const { kept, beside = [] } = keeping;
  const orders = beside.flatMap(({ path, fields }): Difference[] => {
    const list = valueAt(kept, ...path);
    const live = isSet(list) && isSet(fields) && { ...list, order: fields.order };
    return live ? [{ path, kind: 'changed', live, severity: 'info' }] : [];
  });
  const byPath = new Map(beside.toReversed().map(({ path, fields }) => [canonicalJson(path), fields]));
  const differences = keeping.differences.map((one) => {
    const live = one.kind === 'added' ? byPath.get(canonicalJson(one.path)) : undefined;
    return isGroup(live) ? { ...one, live } : one;
  });
  const blocks = differences.filter((one, index) => one !== keeping.differences[index]);
  return { ...keeping, differences, kept: withSide(kept, [...orders, ...blocks], 'live') };
}
