import { PAGE_KEY } from '../../api/page-key.ts';
import { apiUrl } from './urls.ts';

let readKey = (): string | null => null;

/** Takes the key out of the address. Call it before the router reads that. Dashboards may differ only in `root`. */
export function receivePageKey(root: string): void {
  const name = `${PAGE_KEY} ${root}`;
  const received = new URLSearchParams(location.hash.slice(1)).get(PAGE_KEY);
  if (received) history.replaceState(history.state, '', location.pathname + location.search);
  try {
    if (received) localStorage.setItem(name, received);
    const storage = localStorage;
    // Read each time, so that signing in again in one tab serves them all.
    readKey = (): string | null => storage.getItem(name);
  } catch {
    readKey = (): string | null => received;
  }
}

export function pageKeyHeaders(): Record<string, string> {
  const key = readKey();
  return key ? { [PAGE_KEY]: key } : {};
}

/** For a download or an event stream, which cannot be given a header. It opens nothing without the cookie. */
export function apiUrlWithKey(path: string): string {
  const query = String(new URLSearchParams(pageKeyHeaders()));
  return apiUrl(query ? `${path}${path.includes('?') ? '&' : '?'}${query}` : path);
}
