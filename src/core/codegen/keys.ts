import type { CollectionField } from '../value/fields.ts';

/** The attributes that a collection's elements are told apart by, found by watching what its `key` reads. */
export function keyAttributes({ key }: CollectionField): string[] {
  const read = new Set<string>();
  key(new Proxy({}, { get: (_element, name) => void read.add(String(name)) }));
  return [...read];
}
