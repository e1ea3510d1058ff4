export interface ScriptEntry {
  readonly minutesAgo: number;
  /** No scan follows it, so only the CDN's records tell of it. */
  readonly isUnseen?: boolean;
  play(): void;
}

export function at(hoursAgo: number, minutes: number, play: () => void): ScriptEntry {
  return { minutesAgo: hoursAgo * 60 + minutes, play };
}

/** Oldest first. */
export function inOrder(entries: readonly ScriptEntry[]): ScriptEntry[] {
  return entries.toSorted((a, b) => b.minutesAgo - a.minutesAgo);
}
