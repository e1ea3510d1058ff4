import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { call } from './call.ts';

test('a receiver that hangs is given up on, even after a garbage collection', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const fetch = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject));
  const transport = { fetch, clock: { now: Date.now, sleep }, timeoutMs: 500 };

  const calling = call({ url: 'https://receiver.invalid' }, transport, new AbortController().signal);
  await sleep(0);
  collectGarbage();

  expect(await calling).toEqual({ fault: 'The receiver did not answer in time.' });
}, 10_000);
