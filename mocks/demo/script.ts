/** In minutes, as all times in a script are. */
export const DAY = 24 * 60;
/** The script begins this long before the present: a little over 30 days, so that a chart of 30 has no blank start. */
export const SCRIPT_MINUTES = 30 * DAY + 150;

/** What a person does in Driftline itself, to the service of its entry. */
export type Decision = { readonly by: string; readonly reason: string } & (
  | { readonly kind: 'repair'; readonly offer: string }
  | { readonly kind: 'accept' | 'standby' }
  | { readonly kind: 'hold'; readonly days: number }
);

export interface ScriptEntry {
  readonly minutesAgo: number;
  /** No scan follows it, so only the CDN's records tell of it. */
  readonly isUnseen?: boolean;
  /** The one service that it touches, which spares a scan of the others. */
  readonly service?: { provider: string; id: string };
  readonly decision?: Decision;
  play(): void;
}

export function at(hoursAgo: number, minutes: number, play: () => void): ScriptEntry {
  return { minutesAgo: hoursAgo * 60 + minutes, play };
}

/** A number of days, in the hours that `at` takes. */
export function days(count: number, hours = 0): number {
  return count * 24 + hours;
}

export function decided(hoursAgo: number, minutes: number, decision: Decision): ScriptEntry {
  return { ...at(hoursAgo, minutes, () => {}), decision };
}

export function about(provider: string, id: string, entries: readonly ScriptEntry[]): ScriptEntry[] {
  return entries.map((entry) => ({ ...entry, service: { provider, id } }));
}

/** Oldest first. */
export function inOrder(entries: readonly ScriptEntry[]): ScriptEntry[] {
  return entries.toSorted((a, b) => b.minutesAgo - a.minutesAgo);
}
