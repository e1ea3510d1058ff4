// The static demo: the usual page, whose API is answered by the engine in a worker of this tab.
import { createHashHistory } from '@tanstack/react-router';
import { openStream } from '../app/lib/live/stream.ts';
import { usePreferences } from '../app/lib/preferences.ts';
import { startApp } from '../app/start.tsx';
import { saveDownloads } from './downloads.ts';
import { startEngine } from './engine-client.ts';
import { intercept } from './intercept.ts';
import { canStream, missingFeature } from './support.ts';

/** Defined in index.html. */
declare function showFailure(reason: string): void;

async function start(): Promise<void> {
  const root = new URL('.', location.href).pathname;
  // Not `api`: the service worker outlives the demo, and a real server may be the next thing at this address.
  const mount = `${root}in-browser`;
  const api = `${mount}/api`;

  const engine = startEngine();
  await Promise.all([engine.ready, intercept({ root, mount, answer: engine.fetch })]);
  saveDownloads(api);

  // A query before the hash, such as a newsletter's tracking, would be read as part of the route.
  history.replaceState(history.state, '', location.pathname + location.hash);
  startApp({
    site: { root, api, pages: `${location.pathname}#` },
    // A static host has no file for a deep link, but it never sees the hash.
    routing: { history: createHashHistory() },
    // Each tab has an engine of its own, so tabs must not share a stream. Without one, the page polls.
    listen: (onSignal) => (canStream() ? openStream(onSignal) : onSignal({ type: 'lost' })),
  });
}

document.documentElement.dataset.theme = usePreferences.getState().theme;
const missing = missingFeature();
if (missing) showFailure(missing);
else start().catch((error: unknown) => showFailure(error instanceof Error ? error.message : String(error)));
