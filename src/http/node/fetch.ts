import { proxyFor } from './proxy-settings.ts';

/** `fetch`, through the proxy that the environment names. Callers follow no redirect, so the first URL decides. */
export async function fetchOutside(input: Request | string, init?: RequestInit): Promise<Response> {
  if (!proxyFor(new URL(typeof input === 'string' ? input : input.url))) return fetch(input, init);
  // undici is slow to load, so only those with a proxy pay for it.
  const { dispatcher } = await import('./dispatcher.ts');
  return fetch(input, Object.assign({ dispatcher } as object, init));
}
