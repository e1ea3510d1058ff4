import { Failure } from './failure.ts';

export function isLoopback(hostname: string): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d{1,3}){3}$/.test(hostname);
}

/** Checks a URL that credentials will be sent to. `setting` names where it came from. */
export function parseBaseUrl(text: string, setting: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    throw new Failure(`${setting} must be a URL that starts with https:// and holds no credentials.`);
  }
  if (url.protocol === 'http:' && !isLoopback(url.hostname)) {
    throw new Failure(
      `${setting} must start with https://. Plain http would expose the credentials, so it is for loopback only.`,
    );
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}
