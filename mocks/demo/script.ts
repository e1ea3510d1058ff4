export interface ScriptEntry {
  readonly minutesAgo: number;
  play(): void;
}

export function at(hoursAgo: number, minutes: number, play: () => void): ScriptEntry {
  return { minutesAgo: hoursAgo * 60 + minutes, play };
}

/** Oldest first. */
export function inOrder(entries: readonly ScriptEntry[]): ScriptEntry[] {
  return entries.toSorted((a, b) => b.minutesAgo - a.minutesAgo);
}
