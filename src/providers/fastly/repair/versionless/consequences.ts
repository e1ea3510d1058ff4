// What an operator must hear before a change is made, whether it restores or undoes.

import { formatPath } from '../../../../core/diff/difference.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { digestsIn } from '../../../../core/secrets/secrets.ts';
import { quoted } from '../../../../core/text/words.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { keysAt, type Path, type Value, valueAt } from '../../../../core/value/value.ts';
import { hasSettings, isOn, isSwitch } from './holders/product.ts';

/** It deletes something, switches something off, or takes a domain from the service that has it. */
export function isRemoval(change: Change): boolean {
  if (isSwitch(change)) return !isOn(change.to);
  return change.to === undefined || (change.path[0] === 'service_id' && change.from !== '');
}

export function warningOf(change: Change): string | undefined {
  const [field, product = ''] = change.path;
  if (isSwitch(change) && isOn(change.to)) return `Fastly may charge for ${quoted(product)} once it is on.`;
  if (field === 'service_id' && change.from !== '')
    return "The domain's traffic leaves the service that has it now, at once.";
  return undefined;
}

export function whyIrreversible(change: Change, resource: Resource | undefined): string | undefined {
  const { path, from } = change;
  if (!isToBeHad(from, path, resource))
    return `The live value of ${formatPath(path)} is a secret that Driftline keeps nowhere, so it cannot be put back.`;
  const product = path[1] ?? '';
  if (isSwitch(change) && isOn(from) && hasSettings(product) && keysAt(from).length === 1)
    return `Driftline has no copy of the settings of ${quoted(product)}, so only Fastly's console can switch it on again.`;
  return undefined;
}

/** A secret can be written only while state holds it. */
export function isToBeHad(value: Value | undefined, path: Path, resource: Resource | undefined): boolean {
  const held = digestsIn(valueAt(resource?.fields, ...path));
  return digestsIn(value).every((digest) => held.includes(digest));
}
