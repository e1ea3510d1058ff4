export interface ScriptEntry {
  readonly minutesAgo: number;
  play(): void;
}

/** Oldest first. */
export function inOrder(entries: readonly ScriptEntry[]): ScriptEntry[] {
  return entries.toSorted((a, b) => b.minutesAgo - a.minutesAgo);
}
