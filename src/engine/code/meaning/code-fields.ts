// The code's side of a resource, read as a plan's would be. What the code leaves out, it leaves out too.

import type { Mark, Mask } from '../../../core/secrets/mask.ts';
import { type Resource, UntilApply } from '../../../core/value/resource.ts';
import { type Group, textAt } from '../../../core/value/value.ts';
import type { Traced, TracedMap } from '../../../hcl/evaluate/traced.ts';
import { elementOf, isNull } from '../../../hcl/evaluate/values.ts';
import type { Code } from '../../../hcl/trace/code.ts';
import type { Provider } from '../../../providers/provider.ts';
import { withSecretPaths } from '../../access/policy.ts';
import { toResource } from '../../states/extract-resources.ts';

export interface CodeReading {
  code: Code;
  provider: Provider;
  mask: Mask;
  /** The resource of the same state at an address, for the ids that the code refers to. */
  resourceAt(address: string): Resource | undefined;
  /** Such a value is taken as unknown. */
  isDoubted?(value: Traced): boolean;
}

/** In normal form and masked. Undefined where the code has no such instance, or gives it values of the wrong type. */
export function fieldsInCode(resource: Resource, reading: CodeReading): Group | undefined {
  const { code, provider, mask } = reading;
  const { address, type, id, stateName } = resource;
  const written = code.walk(address, [])?.values[0];
  if (written?.kind !== 'map') return undefined;

  const marks: Mark[] = [];
  const entriesOf = (parent: TracedMap, at: Mark): Record<string, unknown> => {
    const set = [...parent.entries].filter(([, inner]) => !isNull(inner));
    return Object.fromEntries(set.map(([name, inner]) => [name, plain(elementOf(parent, inner), [...at, name])]));
  };
  const plain = (value: Traced, at: Mark): unknown => {
    if (value.isSensitive) marks.push(at);
    if (reading.isDoubted?.(value)) return new UntilApply();
    if (value.kind === 'scalar') return value.value;
    if (value.kind === 'list') return value.items.map((item, index) => plain(elementOf(value, item), [...at, index]));
    if (value.kind === 'map') return value.resource || isEmptyBlock(value) ? new UntilApply() : entriesOf(value, at);
    const other = value.reference?.attribute === 'id' && reading.resourceAt(value.reference.address);
    return other ? idOf(other) : new UntilApply();
  };

  const instance = { address, type, attributes: { ...entriesOf(written, []), id: idOf(resource) }, marks };
  const recognised = provider.recognise(instance);
  if (!recognised) return undefined;
  const claim = {
    provider: provider.name,
    recognised: { ...recognised, id },
    isNotLive: () => true,
    secretPaths: [],
    ignores: [],
  };
  const read = toResource(instance, claim, { stateName, mask }, true);
  return read.fault ? undefined : withSecretPaths(read, resource.secretPaths, mask).fields;
}

/** It is all defaults, and in normal form would pass for no block at all. */
function isEmptyBlock({ origin, entries }: TracedMap): boolean {
  return origin.kind === 'block' && [...entries.values()].every(isNull);
}

function idOf({ fields, id }: Resource): string {
  return textAt(fields, 'id') ?? id;
}
