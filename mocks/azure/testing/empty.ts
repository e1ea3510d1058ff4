import { isObject } from '../json.ts';

/** Terraform writes null, "", [] or {} for one and the same nothing, depending on whether it has refreshed. */
export function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(withoutEmpty) : null;
  if (!isObject(value)) return value === '' ? null : value;
  const entries = Object.entries(value).map(([key, field]) => [key, withoutEmpty(field)]);
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}
