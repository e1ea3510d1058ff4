// The ways in which one change might be written, the most natural first. Only verification says which is right.
import type { Traced, Unknown } from '../evaluate/traced.ts';
import type { Edit } from './edit.ts';
import { type Objection, objection } from './wanted.ts';

export type Options = Edit[][] | Objection;

export const NOTHING: Options = [[]];

export function isObjection(options: Options): options is Objection {
  return !Array.isArray(options);
}

/** Any one of them. */
export function either(...all: Options[]): Options {
  const ways = all.flatMap((options) => (isObjection(options) ? [] : options));
  return ways.length > 0 ? ways : (all.find(isObjection) ?? []);
}

/** All of them: the first way of each, or else the second of each, and so on. */
export function together(parts: readonly Options[]): Options {
  const refused = parts.find(isObjection);
  if (refused) return refused;
  const ways = parts.filter((options) => Array.isArray(options));
  if (ways.some(({ length }) => length === 0)) return [];
  const length = ways.reduce((most, options) => Math.max(most, options.length), 1);
  return Array.from({ length }, (_, index) => ways.flatMap((options) => options[index] ?? options.at(-1) ?? []));
}

export function unknown({ reason, cause }: Unknown): Objection {
  return objection('computed', `The value is not written in this repository's code: ${reason}.`, cause);
}

export function computed(value: Traced): Objection {
  if (value.kind === 'unknown') return unknown(value);
  const { origin } = value;
  if (origin.kind === 'key')
    return objection('computed', 'The value is the key of an item, which names other things too.', origin.node);
  if (origin.kind !== 'computed')
    return objection('unsupported', 'The code spells this value in another shape.', origin.node);
  if (origin.by === 'yamldecode')
    return objection('unsupported', 'In YAML, a patch changes single values and adds or removes no item.', origin.node);
  const by = /^(for|splat|reference)$/.test(origin.by)
    ? `a ${origin.by} expression`
    : /^\w/.test(origin.by)
      ? `${origin.by}()`
      : `the operator ${origin.by}`;
  return objection('computed', `The value is computed, by ${by}.`, origin.node);
}

export function sensitive({ origin }: Traced): Objection {
  return objection('secret', 'The code marks this value as sensitive, and a patch never writes a secret.', origin.node);
}
