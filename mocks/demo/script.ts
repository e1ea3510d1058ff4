export interface ScriptEntry {
  readonly minutesAgo: number;
  /** No scan follows it, so only the CDN's records tell of it. */
  readonly isUnseen?: boolean;
  /** The one service that it touches, which spares a scan of the others. */
  readonly service?: { provider: string; id: string };
  play(): void;
}

export function at(hoursAgo: number, minutes: number, play: () => void): ScriptEntry {
  return { minutesAgo: hoursAgo * 60 + minutes, play };
}

export function about(provider: string, id: string, entries: readonly ScriptEntry[]): ScriptEntry[] {
  return entries.map((entry) => ({ ...entry, service: { provider, id } }));
}

/** Oldest first. */
export function inOrder(entries: readonly ScriptEntry[]): ScriptEntry[] {
  return entries.toSorted((a, b) => b.minutesAgo - a.minutesAgo);
}
