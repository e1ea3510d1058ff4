/** The JSON types found at each path of a value. The elements of a list share the path `[]`. */
export type Shape = Map<string, Set<string>>;

export function shapeOf(value: unknown, path = '', shape: Shape = new Map()): Shape {
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  shape.set(path, (shape.get(path) ?? new Set()).add(type));
  if (Array.isArray(value)) for (const element of value) shapeOf(element, `${path}[]`, shape);
  else if (typeof value === 'object' && value !== null)
    for (const [key, field] of Object.entries(value)) shapeOf(field, `${path}.${key}`, shape);
  return shape;
}

/** Each path of `expected` where `actual` has nothing, or a type that `expected` never has. */
export function mismatches(expected: Shape, actual: Shape): string[] {
  return [...expected].flatMap(([path, types]) => {
    const found = [...(actual.get(path) ?? ['nothing'])];
    return found.every((type) => types.has(type)) ? [] : [`${path}: ${found.join('|')}, not ${[...types].join('|')}`];
  });
}
