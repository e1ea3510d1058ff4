import type { Context } from 'hono';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';

type Html = ReturnType<typeof html>;

/** For someone who is not signed in, and so gets none of the dashboard's files. */
export function plainPage(
  context: Context,
  status: ContentfulStatusCode,
  title: string,
  body: Html,
): Response | Promise<Response> {
  const page = html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>Sign in · Driftline</title>
      <link rel="icon" href="data:," />
      <style nonce="${context.get('secureHeadersNonce')}">
        :root { color-scheme: light dark; font: 15px/1.6 system-ui, sans-serif; }
        body { margin: 14vh 1rem 0; background: light-dark(#f6f7f9, #0c0e13); color: light-dark(#151821, #eceef3); }
        main { max-width: 26rem; margin: auto; padding: 0.75rem 1.5rem; background: light-dark(#fff, #14171e); }
        main { border: 1px solid light-dark(#e5e7ec, #252a35); border-radius: 1rem; }
        h1 { font-size: 1.2rem; line-height: 1.3; }
        a { color: light-dark(#4f46e5, #a5b4fc); }
        .button, input { display: block; box-sizing: border-box; width: 100%; padding: 0.65rem; border-radius: 0.4rem; font: inherit; }
        .button { border: 0; background: #4f46e5; color: #fff; font-weight: 500; text-align: center; text-decoration: none; cursor: pointer; }
        input { padding: 0.4rem 0.65rem; border: 1px solid light-dark(#858b99, #6b7385); background: none; font-size: 16px; }
        label { display: block; margin: 0.75rem 0; font-weight: 500; }
        [role=alert] { padding: 0.5rem 0.75rem; border-radius: 0.4rem; background: light-dark(#fdecec, #3a1a1d); }
      </style>
      <main>
        <h1>${title}</h1>
        ${body}
      </main>
    </html>`;
  return context.html(page, status, { 'cache-control': 'no-store' });
}
