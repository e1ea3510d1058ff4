import { isLoopback } from '../core/base-url.ts';
import { Failure } from '../core/failure.ts';
import type { Answer } from './exchange.ts';

const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Route {
  label: string;
  /** Only its origin gets credentials. */
  home: URL;
  /** A state may be kept in storage on another host. An API's answers never are. */
  mayLeave: boolean;
}

/** For reads from a backend, since no CDN's redirect is followed. Once `hasLeft`, `send` must add no credentials. */
export async function followRedirects<Body>(
  first: URL,
  { label, home, mayLeave }: Route,
  send: (url: URL, hasLeft: boolean) => Promise<Answer<Body>>,
): Promise<{ answer: Answer<Body>; hasLeft: boolean }> {
  let url: URL | undefined = first;
  let hasLeft = false;
  for (let hop = 0; url && hop <= MOST_REDIRECTS; hop++) {
    // Once another host has chosen the URL, it gets no credentials even if it leads back.
    hasLeft ||= url.origin !== home.origin;
    if (url.username || url.password || (hasLeft && !(mayLeave && isPrivateChannel(url, home)))) {
      throw new Failure(
        `${label} pointed to another address that is not safe to follow. Check that the source names its https:// address, with no sign-in page in front.`,
      );
    }
    const answer = await send(url, hasLeft);
    if (!REDIRECTS.includes(answer.status)) return { answer, hasLeft };
    url = locationOf(answer, url);
  }
  throw new Failure(`${label} answered with redirects that lead nowhere. Check the source's address.`);
}

/** Plain http is for a backend on this machine. A remote one may not steer requests to it. */
function isPrivateChannel(url: URL, home: URL): boolean {
  return (
    url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname) && isLoopback(home.hostname))
  );
}

function locationOf({ headers }: Answer, from: URL): URL | undefined {
  const location = headers.get('location');
  return location && URL.canParse(location, from) ? new URL(location, from) : undefined;
}
