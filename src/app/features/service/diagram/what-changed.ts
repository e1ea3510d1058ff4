import type { Difference } from '../../../../core/diff/difference.ts';
import { worstFirst } from '../../../../core/diff/severity.ts';
import type { Value } from '../../../../core/value/value.ts';

/** Both values together. A card has room for no more. */
const LONGEST_VALUES = 14;

export interface WhatChanged {
  field: string;
  /** Such as "500 → 5". Absent when they would not fit. */
  values?: string;
  /** How many other differences the part has. */
  others: number;
}

/** The difference that a card names. That a part is switched off has a badge of its own. */
export function whatChanged(differences: readonly Difference[], isDisabled = false): WhatChanged | undefined {
  const [worst, ...others] = differences
    .filter(({ path }) => !isDisabled || path[0] !== 'enabled')
    .toSorted(worstFirst);
  if (!worst) return undefined;
  const { kind, path, state, live } = worst;
  const values = `${state} → ${live}`;
  const fits = isPlain(state) && isPlain(live) && `${state}${live}`.length <= LONGEST_VALUES;
  return {
    field: (kind === 'changed' ? path.at(-1) : path[0]) ?? '',
    values: fits ? values : undefined,
    others: others.length,
  };
}

function isPlain(value: Value | undefined): boolean {
  return value !== undefined && value !== '' && typeof value !== 'object';
}
