// A field's third value: what the code asks for.
import type { InCode } from '../code/asked.ts';
import { isSameList } from '../collections.ts';
import type { Declared, Resource } from '../value/resource.ts';
import { isBlank, isGroup, isSameValue, isSet, isUnreadable, type Path, type Value, valueAt } from '../value/value.ts';
import type { Difference } from './difference.ts';

/** Adds the declared value where it is known. `inState` is what state holds there now. */
export function withDeclared(
  difference: Difference,
  resource: Resource | undefined,
  inState: Value | undefined = difference.state,
): Difference {
  if (!resource?.declared || resource.declared.isOutdated || difference.kind === 'moved') return difference;
  // Some paths name a place in the diff that the fields do not have, such as a renamed rule.
  if (!isSameValue(valueAt(resource.fields, ...difference.path), inState)) return difference;
  const declared = declaredAt(difference.path, resource.declared, resource.fields);
  return declared ? { ...difference, declared } : difference;
}

/** A plan has evaluated everything, so the code itself only fills in where none speaks. */
export function withAsked(
  difference: Difference,
  resource: Resource | undefined,
  inCode: InCode | undefined,
): Difference {
  const declared = difference.declared ?? (resource && inCode?.declared(resource, difference));
  return declared ? { ...difference, declared } : difference;
}

/** Whether a plan that a source lists, written since `since`, asks for what state now holds at `path`. */
export function isPlanned(path: Path, resource: Resource | undefined, since: number): boolean {
  if (!resource?.declared || resource.declared.source === 'inputs' || (resource.declared.at ?? 0) < since) return false;
  const declared = declaredAt(path, resource.declared, resource.fields);
  return declared !== undefined && agrees(declared.value, valueAt(resource.fields, ...path), resource.declared.source);
}

export function declaredAt(path: Path, { fields, source }: Declared, state: Value): Difference['declared'] {
  const value = valueAt(fields, ...path);
  if (isUnreadable(value)) return undefined;
  const parent = valueAt(fields, ...path.slice(0, -1));
  // Pulumi's inputs leave out what the program leaves to a default, and that reads as blank.
  const nearest = value === undefined ? { declared: parent, path: path.slice(0, -1) } : { declared: value, path };
  const isLeftOut =
    source !== 'plan' && isBlank(nearest.declared ?? '') && !isBlank(valueAt(state, ...nearest.path) ?? '');
  if (isLeftOut) return undefined;
  if (value !== undefined) return { value };
  // An attribute that is not there is unknown until the apply. An element that is not there is not wanted.
  return path.length > 1 && (isGroup(parent) || isSet(parent)) ? {} : undefined;
}

export function agrees(declared: Value | undefined, actual: Value | undefined, source: Declared['source']): boolean {
  if (!isGroup(declared) || !isGroup(actual)) return isSameValue(declared, actual);
  if (declared.order && !isSameList(declared.order, actual.order ?? [])) return false;
  return Object.entries(declared.entries).every(
    ([key, inner]) =>
      isUnreadable(inner) || (source !== 'plan' && isBlank(inner)) || agrees(inner, valueAt(actual, key), source),
  );
}
