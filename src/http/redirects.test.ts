import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { status } from '../../mocks/backends/http-server.ts';
import { listen } from '../../mocks/listen.ts';
import { Client } from '../sources/hosted/client.ts';
import { failureOf, testContext } from '../sources/hosted/testing.ts';

const HOME = 'https://backend.test';
const Ok = z.object({ ok: z.boolean() });
const redirect = (location: string) => () => status(302, { location });
const ok = () => Response.json({ ok: true });

/** A client whose requests get `answers` in turn, and the last one ever after. */
function scripted(answers: ((request: Request) => Response | Promise<Response>)[], base = HOME) {
  const sent: { url: string; token: string | null }[] = [];
  const context = testContext(async (request) => {
    sent.push({ url: request.url, token: request.headers.get('authorization') });
    return (answers[sent.length - 1] ?? answers.at(-1) ?? ok)(request);
  });
  const backend = { label: 'Backend', base: () => base, headers: () => ({ authorization: 'secret' }), advice: {} };
  const client = new Client(backend, context);
  return { client, sent, download: () => client.download(client.url('/state')) };
}

describe('redirects', () => {
  it('keep the token on the origin, and lose it for good on leaving', async () => {
    const { download, sent } = scripted([redirect('/moved'), redirect('https://blob.test/a'), redirect(HOME), ok]);
    await download();
    expect(sent.map(({ token }) => token)).toEqual(['secret', 'secret', null, null]);
  });

  it.each(['http://blob.test/a', 'http://127.0.0.1:7199/a', 'ftp://blob.test/a', 'https://me:pw@backend.test/a'])(
    'are not followed to %s',
    async (location) => {
      const { download, sent } = scripted([redirect(location), ok]);
      expect(await failureOf(download())).toContain('not safe to follow');
      expect(sent).toHaveLength(1);
    },
  );

  it('never take a question to another origin', async () => {
    const { client, sent } = scripted([redirect('https://sso.test/'), ok]);
    expect(await failureOf(client.ask('/decrypt', Ok, {}))).toContain('sign-in page');
    expect(sent).toHaveLength(1);
  });

  it('end when they loop', async () => {
    expect(await failureOf(scripted([redirect('/state')]).download())).toContain('lead nowhere');
  });

  it('are not followed by a real fetch behind the client’s back', async () => {
    const tokens: (string | null)[] = [];
    const storage = await listen(async ({ headers }) => {
      tokens.push(headers.get('authorization'));
      return new Response('state');
    });
    const api = await listen(async () => status(302, { location: storage.url }));
    try {
      const { download, sent } = scripted([fetch], api.url);
      expect(new TextDecoder().decode((await download()).body)).toBe('state');
      expect([sent.length, tokens]).toEqual([2, [null]]);
    } finally {
      await Promise.all([api.close(), storage.close()]);
    }
  });
});
