// The demo with hot reload. The page reloads as Vite's does; a change behind the API starts a fresh demo.
import { ROOT } from './lib/run.mjs';
import { installIfNeeded } from './lib/set-up.mjs';

installIfNeeded();
const { createServer } = await import('vite');
const { getRequestListener } = await import('@hono/node-server');

/** @type {import('vite').Plugin} */
const demoApi = {
  name: 'demo-api',
  configureServer(server) {
    /** @type {typeof import('../src/cli/dev-api.ts') | undefined} */
    let running;
    const listener = getRequestListener(
      async (request) => {
        const loaded = /** @type {NonNullable<typeof running>} */ (await server.ssrLoadModule('/src/cli/dev-api.ts'));
        const outdated = running === loaded ? undefined : running;
        running = loaded;
        await outdated?.demo.stop();
        return loaded.api.fetch(request);
      },
      { overrideGlobalObjects: false },
    );
    server.middlewares.use((request, response, next) =>
      request.url?.startsWith('/api/') ? listener(request, response) : next(),
    );
  },
};

const server = await createServer({ root: ROOT, plugins: [demoApi], server: { host: '127.0.0.1' } });
await server.listen();
server.printUrls();
