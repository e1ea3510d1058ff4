// What a CDN's folder supplies, and the provider that the kit makes of it.
import type { Provider } from '../provider.ts';
import type { Kinds } from './kinds.ts';

export interface Cdn extends Omit<Provider, keyof Kinds> {
  kinds: Kinds;
}

export function defineCdn({ kinds: { table: _table, of: _of, ...fromKinds }, ...cdn }: Cdn): Provider {
  return { ...cdn, ...fromKinds };
}
