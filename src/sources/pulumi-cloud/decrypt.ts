import { z } from 'zod';
import { unique } from '../../core/collections.ts';
import { own } from '../../core/value/json.ts';
import { tolerate } from '../../http/refusal.ts';
import type { Client } from '../hosted/client.ts';
import { pathOf, type Stack } from './stacks.ts';

const BATCH_SIZE = 200;

const Plaintext = z.base64().transform((text) => Buffer.from(text, 'base64').toString('utf8'));
const Single = z.object({ plaintext: Plaintext });
const Batch = z.object({ plaintexts: z.record(z.string(), Plaintext) });

/** Plaintexts by ciphertext. One that the stack's key does not open is left out. */
export async function decrypt(client: Client, stack: Stack, all: readonly string[]): Promise<Map<string, string>> {
  const path = pathOf(stack);
  const opened = new Map<string, string>();
  const waiting = unique(all);
  while (waiting.length > 0) {
    const ciphertexts = waiting.splice(0, BATCH_SIZE);
    // An older server has no batch call, and one bad value or too many bytes spoil a whole batch.
    const batch = await client
      .ask(`${path}/batch-decrypt`, Batch, { ciphertexts })
      .catch(tolerate(400, 404, 405, 413, 501));
    for (const ciphertext of ciphertexts) {
      const plaintext = batch
        ? own(batch.plaintexts, ciphertext)
        : (await client.ask(`${path}/decrypt`, Single, { ciphertext }).catch(tolerate(400)))?.plaintext;
      if (plaintext !== undefined) opened.set(ciphertext, plaintext);
    }
  }
  return opened;
}
