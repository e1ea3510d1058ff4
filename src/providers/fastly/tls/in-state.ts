// What the states have of an account's TLS, so that no fault is told twice.

import { oncePerObject } from '../../../core/collections.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';

export interface InState {
  ids: ReadonlySet<string>;
  /** Of the subscriptions and certificates, each of which tells of its own expiry. */
  certificates: ReadonlySet<string>;
  /** The activations that a mutual authentication attaches itself to. */
  attached: ReadonlySet<string>;
  /** The mutual authentications that do so. */
  attaching: ReadonlySet<string>;
}

const EXPIRING = ['tls-subscription', 'tls-certificate', 'tls-platform-certificate'];

export const inState = oncePerObject((fleet: readonly ManagedService[]): InState => {
  const all = fleet.flatMap(({ resources }) => resources);
  const ofKinds = (kinds: string[]): Resource[] => all.filter(({ kind }) => kinds.includes(kind));
  return {
    ids: new Set(all.map(({ id }) => id)),
    certificates: new Set(ofKinds(EXPIRING).map(({ id }) => id)),
    attached: new Set(all.flatMap(({ fields }) => keysAt(fields, 'activation_ids'))),
    attaching: new Set(all.flatMap(({ id, fields }) => (keysAt(fields, 'activation_ids').length > 0 ? id : []))),
  };
});

export function domainsOf(side: Pick<Resource, 'fields'> | undefined): string[] {
  return [...keysAt(side?.fields, 'domains'), textAt(side?.fields, 'domain') || []].flat();
}
