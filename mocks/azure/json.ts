export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a dotted path, or undefined where the path breaks off. */
export function at(value: unknown, path: string): unknown {
  return path.split('.').reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

export function objectAt(value: unknown, path: string): Json {
  const found = at(value, path);
  return isObject(found) ? found : {};
}

export function listAt(value: unknown, path: string): unknown[] {
  const found = at(value, path);
  return Array.isArray(found) ? found : [];
}

export function textAt(value: unknown, path: string): string {
  const found = at(value, path);
  return typeof found === 'string' ? found : '';
}

/** The ids in a list of `{ id }` references. */
export function idsAt(value: unknown, path: string): string[] {
  return listAt(value, path).map((reference) => textAt(reference, 'id'));
}

/** Objects merge, and anything else replaces: a null included, which is how PATCH clears. */
export function merge(base: Json, patch: Json): Json {
  const merged = { ...base };
  for (const [key, value] of Object.entries(patch)) {
    const old = base[key];
    if (value !== undefined) merged[key] = isObject(old) && isObject(value) ? merge(old, value) : value;
  }
  return merged;
}

/** Fills in what is absent or null. */
export function withDefaults(value: unknown, defaults: Json): Json {
  const filled = { ...(isObject(value) ? value : {}) };
  for (const [key, fallback] of Object.entries(defaults)) filled[key] ??= fallback;
  return filled;
}
