import './lib/csp.ts';
import { createBrowserHistory } from '@tanstack/react-router';
import { followStream } from './lib/live/shared-stream.ts';
import { receivePageKey } from './lib/page-key.ts';
import { startApp } from './start.tsx';

// Read from the page, so that a server can name a sub-path without a new build.
const named = document.querySelector<HTMLMetaElement>('meta[name="driftline-root"]')?.content ?? '/';
const root = new URL(named, location.origin).pathname;

receivePageKey(root);
startApp({
  site: { root, api: `${root}api`, pages: root.slice(0, -1) },
  routing: { history: createBrowserHistory(), basepath: root },
  listen: followStream,
});
