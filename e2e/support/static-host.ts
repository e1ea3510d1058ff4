import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { listen } from '../../mocks/listen.ts';

export const STATIC_DEMO = new URL('../../dist-demo/', import.meta.url);
const SUB_PATH = '/some/sub%20path/';
// WebAssembly's is left out, as on many hosts.
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

export interface StaticHost {
  link: string;
  /** The paths that were asked for and have no file. */
  misses: string[];
  close(): Promise<void>;
}

/** Serves the static demo under a sub-path, with no rewrite rules. */
export async function hostStaticDemo(): Promise<StaticHost> {
  const misses: string[] = [];
  const { url, close } = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    const file = pathname.slice(SUB_PATH.length) || 'index.html';
    const body = pathname.startsWith(SUB_PATH) && (await readFile(new URL(`./${file}`, STATIC_DEMO)).catch(() => {}));
    if (body)
      return new Response(body, { headers: { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' } });
    misses.push(pathname);
    return new Response('Not found', { status: 404 });
  });
  return { link: new URL(SUB_PATH, url).href, misses, close };
}
