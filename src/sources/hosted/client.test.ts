import { afterEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { status } from '../../../mocks/backends/http-server.ts';
import { listen } from '../../../mocks/listen.ts';
import { MAX_STATE_BYTES, MEGABYTE } from '../../core/limits.ts';
import { Client } from './client.ts';
import { collect } from './paging.ts';
import { failureOf, testContext } from './testing.ts';

const HOME = 'https://backend.test';
const Ok = z.object({ ok: z.boolean() });
const redirect = (location: string) => () => status(302, { location });
const ok = () => Response.json({ ok: true });

/** A client whose requests get `answers` in turn, and the last one ever after. */
function scripted(answers: ((request: Request) => Response | Promise<Response>)[], base = HOME) {
  const sent: { url: string; token: string | null; at: number }[] = [];
  const context = testContext(async (request) => {
    sent.push({ url: request.url, token: request.headers.get('authorization'), at: context.clock.now() - start });
    return (answers[sent.length - 1] ?? answers.at(-1) ?? ok)(request);
  });
  const start = context.clock.now();
  const backend = { label: 'Backend', base: () => base, headers: () => ({ authorization: 'secret' }), advice: {} };
  const client = new Client(backend, context);
  return { client, sent, clock: context.clock, download: () => client.download(client.url('/state')) };
}

afterEach(() => vi.useRealTimers());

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

describe('pacing', () => {
  it('sends ten requests a second', async () => {
    const { download, sent } = scripted([ok]);
    for (let i = 0; i < 11; i++) await download();
    expect(sent.at(-1)?.at).toBe(1000);
  });

  it.each(['7', 'Mon, 02 Mar 2026 09:00:07 GMT'])('waits out Retry-After: %s', async (value) => {
    const { download, sent } = scripted([() => status(429, { 'retry-after': value }), ok]);
    await download();
    expect(sent.map(({ at }) => at)).toEqual([0, 7000]);
  });

  it('fails at once on a long pause, and sends nothing until it is over', async () => {
    const { download, sent, clock } = scripted([() => status(429, { 'retry-after': '120' }), ok]);
    expect(await failureOf(download())).toContain('a pause of 120 s');
    await clock.sleep(30_000);
    expect(await failureOf(download())).toContain('a pause of 90 s');
    await clock.sleep(90_000);
    await download();
    expect(sent.map(({ at }) => at)).toEqual([0, 120_000]);
  });

  it.each([
    [503, 4],
    [401, 1],
  ])('gives up on %i after %i tries, quoting nothing', async (code, tries) => {
    const { download, sent } = scripted([() => new Response('hunter2', { status: code })]);
    const message = await failureOf(download());
    expect(message).toContain(`HTTP ${code}`);
    expect(message).not.toContain('hunter2');
    expect(sent).toHaveLength(tries);
  });
});

describe('bad answers', () => {
  it.each([
    ['never starts', ({ signal }: Request) => new Promise<Response>((_, reject) => (signal.onabort = reject))],
    ['stalls', () => new Response(new ReadableStream())],
  ])('times out when the answer %s', async (_, answer) => {
    vi.useFakeTimers();
    const message = failureOf(scripted([answer]).download());
    await vi.advanceTimersByTimeAsync(20_000);
    expect(await message).toContain('did not answer in time');
  });

  it('stops reading an endless body at the limit', async () => {
    const chunk = new Uint8Array(MEGABYTE);
    let pulled = 0;
    const pull = (stream: ReadableStreamDefaultController) => {
      pulled++;
      stream.enqueue(chunk);
    };
    expect(await failureOf(scripted([() => new Response(new ReadableStream({ pull }))]).download())).toContain(
      '200 MB',
    );
    expect(pulled).toBeLessThan(205);
  });

  it('refuses a body that is announced as too large', async () => {
    const headers = { 'content-length': `${MAX_STATE_BYTES + 1}` };
    expect(await failureOf(scripted([() => new Response('', { headers })]).download())).toContain('200 MB');
  });

  it.each(['<html>hunter2', '{"ok":"hunter2"}'])('does not quote %s', async (body) => {
    const message = await failureOf(scripted([() => new Response(body)]).client.get('/', Ok));
    expect(message).toContain('does not understand');
    expect(message).not.toContain('hunter2');
  });

  it('names an untrusted certificate', async () => {
    const cause = Object.assign(new Error(), { code: 'SELF_SIGNED_CERT_IN_CHAIN' });
    const { download } = scripted([() => Promise.reject(new TypeError('fetch failed', { cause }))]);
    expect(await failureOf(download())).toContain('NODE_EXTRA_CA_CERTS');
  });

  it('fails on pages that go round in a circle', async () => {
    expect(await failureOf(collect(async () => ({ items: [1], next: 'again' })))).toContain('never ends');
  });
});
