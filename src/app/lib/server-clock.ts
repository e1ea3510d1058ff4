// Every instant comes from the server, so ages are measured on its clock: a laptop's may be minutes out.
import { useSyncExternalStore } from 'react';
import { SECOND } from '../../core/time/clock.ts';
import { formatAge, formatStopwatch } from './format.ts';

let skew = 0;
const listeners = new Set<() => void>();

setInterval(() => {
  for (const listener of listeners) listener();
}, SECOND);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function syncClock<View extends { now: number }>(view: View): View {
  skew = view.now - Date.now();
  return view;
}

export function serverNow(): number {
  return Date.now() + skew;
}

/** Such as "2:05". It moves every second, which shows that a long wait is alive. */
export function useElapsed(since: number): string {
  return useSyncExternalStore(subscribe, () => formatStopwatch(serverNow() - since));
}

/** Such as "8 s ago". The caller renders again only when the words change. */
export function useAge(instant: number): string {
  return useSyncExternalStore(subscribe, () => formatAge(serverNow() - instant));
}
