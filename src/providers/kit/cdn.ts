// What a CDN's folder supplies, and the provider that the kit makes of it.
import { keepByTable } from '../../core/codegen/members.ts';
import type { Provider } from '../provider.ts';
import { type Hazards, planRules } from './hazards/check-plan.ts';
import type { Kinds } from './kinds.ts';

export interface Cdn extends Omit<Provider, keyof Kinds | 'keepLive' | 'review'> {
  kinds: Kinds;
  /** The code that keeps live values, where the tables alone do not give it. */
  keepLive?: Provider['keepLive'];
  hazards: Hazards;
}

export function defineCdn({ kinds, hazards, ...cdn }: Cdn): Provider {
  const { table: _table, of: _of, ...fromKinds } = kinds;
  return { keepLive: keepByTable, ...cdn, ...fromKinds, review: planRules(kinds, hazards) };
}
