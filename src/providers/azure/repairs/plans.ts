export function planRepairs(_situation: unknown, _selection?: readonly string[]): [] {
  return [];
}
