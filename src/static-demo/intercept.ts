import { http } from 'msw';
import { setupWorker } from 'msw/browser';
import type { Fetch } from './bridge.ts';
import { NO_SERVICE_WORKER } from './support.ts';

/** Has `answer` serve every request under `mount`, as if it were a server at `/`. */
export async function intercept({
  root,
  mount,
  answer,
}: {
  root: string;
  mount: string;
  answer: Fetch;
}): Promise<void> {
  const handler = http.all(
    ({ request }) => new URL(request.url).pathname.startsWith(`${mount}/`),
    async ({ request }) => {
      const url = new URL(request.url);
      url.pathname = url.pathname.slice(mount.length);
      const body = request.method === 'GET' ? undefined : await request.arrayBuffer();
      return answer({ url: url.href, method: request.method, headers: [...request.headers], body });
    },
  );
  const controlled = whenControlled();
  await setupWorker(handler)
    .start({ quiet: true, serviceWorker: { url: `${root}service-worker.js` } })
    .catch((error: unknown) => {
      console.error(error);
      throw new Error(NO_SERVICE_WORKER);
    });
  // A hard reload bypasses the service worker. msw then reloads once more, and until then nothing may ask the API.
  await controlled;
}

async function whenControlled(): Promise<void> {
  const { serviceWorker } = navigator;
  if (!serviceWorker.controller) {
    await new Promise((resolve) => serviceWorker.addEventListener('controllerchange', resolve));
  }
  // A new release has replaced the service worker, and msw hears only the one that it started with.
  serviceWorker.addEventListener('controllerchange', () => location.reload());
}
