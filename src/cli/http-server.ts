import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Failure } from '../core/failure.ts';
import { createDashboard, type DashboardOptions } from '../proxy/dashboard.ts';
import { errorCode } from '../sources/file/file-failure.ts';

const USUAL_PORT = 4180;

/** The build puts the page beside the command. */
const PAGE_FOLDER = join(fileURLToPath(import.meta.url), '../../app');

/** Serves the dashboard on loopback until the process is told to stop. Answers with its URL. */
export async function serveDashboard(
  options: Omit<DashboardOptions, 'pages'> & { port?: number; stop(): Promise<void> },
): Promise<string> {
  const pages = {
    files: serveStatic({ root: PAGE_FOLDER }),
    indexHtml: () => readFile(join(PAGE_FOLDER, 'index.html'), 'utf8'),
  };
  const server = createServer(
    getRequestListener(createDashboard({ ...options, pages }).fetch, { overrideGlobalObjects: false }),
  );
  const port = await (options.port === undefined
    ? listen(server, USUAL_PORT).catch(() => listen(server, 0))
    : listen(server, options.port));

  const stop = async (): Promise<void> => {
    server.close();
    await options.stop();
    process.exit();
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void stop());
  return `http://127.0.0.1:${port}/`;
}

function listen(server: Server, port: number): Promise<number> {
  return new Promise((resolve, reject) => {
    server.once('error', (error) => {
      const cause = errorCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${errorCode(error)})`;
      reject(new Failure(`Port ${port} ${cause}. Choose another with --port.`));
    });
    server.listen(port, '127.0.0.1', () => {
      const address = server.address();
      resolve(typeof address === 'object' && address ? address.port : port);
    });
  });
}
