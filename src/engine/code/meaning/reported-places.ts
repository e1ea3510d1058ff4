// Between places in the code and the paths of a type that no table describes, whose elements go by a name or a number.

import type { CodeStep } from '../../../core/code/code.ts';
import { oncePerObject } from '../../../core/collections.ts';
import { keyAttributesAmong } from '../../../core/reported/compare.ts';
import type { Path } from '../../../core/value/value.ts';
import type { Traced } from '../../../hcl/evaluate/traced.ts';
import type { Code } from '../../../hcl/trace/code.ts';

/** Every path that a plan may report a place under. */
export function reportedPaths(code: Code, address: string, place: readonly (string | number)[]): Path[] {
  return place.reduce<Path[]>(
    (paths, step, depth) => {
      if (typeof step === 'string') return paths.map((path) => [...path, step]);
      const items = itemsAt(code, address, place.slice(0, depth)) ?? [];
      const names = [...keysOf(items[step]).slice(0, 1), `#${step + 1}`].map((name) => [name]);
      // The only block of its kind is reported as if it were in no list.
      const keys = step === 0 && items.length <= 1 && items[0]?.kind !== 'scalar' ? [...names, []] : names;
      return paths.flatMap((path) => keys.map((key) => [...path, ...key]));
    },
    [[]],
  );
}

export function reportedPlace(code: Code, address: string, path: Path): CodeStep[] {
  const place: CodeStep[] = [];
  for (const key of path) {
    const items = itemsAt(code, address, place);
    place.push((items && indexesByKey(items).get(key)) ?? key);
  }
  return place;
}

/** Of namesakes, the first. */
const indexesByKey = oncePerObject(
  (items: readonly Traced[]) =>
    new Map(items.flatMap((item, index) => keysOf(item).map((key) => [key, index] as const)).reverse()),
);

function itemsAt(code: Code, address: string, place: readonly CodeStep[]): readonly Traced[] | undefined {
  const walk = code.walk(address, place);
  const value = walk?.rest.length === 0 ? walk.values.at(-1) : undefined;
  return value?.kind === 'list' ? value.items : undefined;
}

/** Best first. */
function keysOf(element: Traced | undefined): string[] {
  if (element?.kind !== 'map') return [];
  return keyAttributesAmong([...element.entries.keys()]).flatMap((name) => {
    const key = element.entries.get(name);
    return key?.kind === 'scalar' && key.value && !key.isSensitive ? String(key.value) : [];
  });
}
