import { setMaxListeners } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Failure } from '../../core/failure.ts';
import { SECOND } from '../../core/time/clock.ts';
import { createDashboard, type DashboardOptions } from '../../proxy/dashboard.ts';
import type { SignIn } from '../../proxy/sign-in/sign-in.ts';
import { errorCode } from '../../sources/file/file-failure.ts';
import { systemClock } from '../system.ts';

export const USUAL_PORT = 4180;
/** How long requests that are under way get to end. */
const GRACE_MS = 10 * SECOND;

/** The build puts the page beside the command. */
const PAGE_FOLDER = join(fileURLToPath(import.meta.url), '../../app');

interface Options extends Omit<DashboardOptions, 'pages' | 'signIn' | 'closing'> {
  host?: string;
  port?: number;
  /** Given the dashboard's URL. */
  signIn(url: string): Promise<SignIn> | SignIn;
  stop(): Promise<void>;
}

/** Serves the dashboard until the process is told to stop. Answers with its URL, with no slash at the end. */
export async function serveDashboard({ host = '127.0.0.1', port: wanted, stop, ...options }: Options): Promise<string> {
  const server = createServer();
  // Behind a public URL, any other port would be one that nothing points at.
  const port = await (wanted === undefined && !options.site?.publicUrl
    ? listen(server, USUAL_PORT, host).catch(() => listen(server, 0, host))
    : listen(server, wanted ?? USUAL_PORT, host));
  const url = options.site?.publicUrl ?? `http://${host === '::1' ? '[::1]' : host}:${port}`;

  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const pages = {
    files: serveStatic({ root: PAGE_FOLDER }),
    indexHtml: () => readFile(join(PAGE_FOLDER, 'index.html'), 'utf8'),
  };
  const ready = Promise.resolve(options.signIn(url)).then((signIn) =>
    createDashboard({ ...options, signIn, pages, closing: closing.signal }),
  );
  server.on(
    'request',
    getRequestListener(async (request, env) => (await ready).fetch(request, env), { overrideGlobalObjects: false }),
  );
  await ready;

  const shutDown = async (): Promise<void> => {
    if (closing.signal.aborted) return;
    closing.abort();
    await drain(server);
    await stop();
    process.exit();
  };
  // A second signal of the same kind ends the process at once.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void shutDown());
  return url;
}

async function drain(server: Server): Promise<void> {
  // A connection that is kept alive would otherwise count as under way.
  const closingIdle = setInterval(() => server.closeIdleConnections(), 50);
  await Promise.race([new Promise((resolve) => server.close(resolve)), systemClock.sleep(GRACE_MS)]);
  clearInterval(closingIdle);
}

function listen(server: Server, port: number, host: string): Promise<number> {
  return new Promise((resolve, reject) => {
    server.once('error', (error) => {
      const cause = errorCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used on ${host} (${errorCode(error)})`;
      reject(new Failure(`Port ${port} ${cause}. Choose another with --port.`));
    });
    server.listen(port, host, () => {
      const address = server.address();
      resolve(typeof address === 'object' && address ? address.port : port);
    });
  });
}
