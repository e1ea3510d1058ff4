// A backup is gzipped JSON lines: a header, then batches of rows. Gzip's own checksum shows a cut or damaged file.

import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { Failure } from '../core/failure.ts';
import { GZIPPED, versionFound } from '../core/file-form.ts';
import { isObject } from '../core/value/json.ts';
import { errorCode } from '../sources/file/file-failure.ts';
import type { Batch } from '../store/rows.ts';
import { formAt } from './file-head.ts';
import { isFileError } from './storage.ts';

const Header = z.object({
  driftlineBackup: z.literal(1),
  format: z.number().int().positive(),
  digestKey: z.hex().length(64),
});
const BatchLine = z.object({
  table: z.string(),
  rows: z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()]))),
  isIncomplete: z.boolean().optional(),
});

export interface Backup {
  /** The store's. */
  format: number;
  digestKey: Uint8Array;
  batches: AsyncIterable<Batch>;
}

/** The file appears only once it is whole, and never in place of another. */
export async function writeBackup(path: string, { format, digestKey, batches }: Backup): Promise<void> {
  if (existsSync(path)) throw new Failure(`${path} is there already. Choose another name.`);
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify({ driftlineBackup: 1, format, digestKey: Buffer.from(digestKey).toString('hex') })}\n`;
    for await (const batch of batches) yield `${JSON.stringify(batch)}\n`;
  }
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(lines(), createGzip(), createWriteStream(partial, { mode: 0o600, flags: 'wx', flush: true }));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw isFileError(error) ? new Failure(`${path} could not be written (${errorCode(error)}).`) : error;
  }
}

export async function readBackup(path: string): Promise<Backup> {
  const refused = (found: string): Failure =>
    new Failure(`${path} is not a whole backup from \`driftline backup\`: ${found}. Nothing was restored.`);
  const damaged = (error?: unknown): Failure => {
    if (errorCode(error)?.startsWith('E')) return new Failure(`${path} could not be read (${errorCode(error)}).`);
    const form = formAt(path) ?? GZIPPED;
    return refused(
      form === GZIPPED ? 'it is gzipped, but is cut short, is damaged or holds something else' : `it is ${form}`,
    );
  };
  async function* records(): AsyncGenerator<unknown> {
    const text = createGunzip().setEncoding('utf8');
    pipeline(createReadStream(path), text).catch(() => undefined);
    try {
      let rest = '';
      for await (const chunk of text) {
        const [first = '', ...others] = String(chunk).split('\n');
        const lines = [rest + first, ...others];
        rest = lines.pop() ?? '';
        for (const line of lines) yield JSON.parse(line);
      }
      if (rest !== '') throw damaged();
    } catch (error) {
      throw damaged(error);
    }
  }
  const all = records();
  const { value: first } = await all.next();
  if (!isObject(first) || !('driftlineBackup' in first)) throw refused("it is gzipped, but lacks a backup's header");
  if (first.driftlineBackup !== 1) {
    throw new Failure(
      `${path} is a backup with ${versionFound(first.driftlineBackup)}, and this release reads version 1. Upgrade to restore it. Nothing was restored.`,
    );
  }
  const header = Header.safeParse(first).data;
  if (!header) throw damaged();
  async function* batches(): AsyncGenerator<Batch> {
    for await (const record of all) {
      const batch = BatchLine.safeParse(record).data;
      if (!batch) throw damaged();
      yield batch;
    }
  }
  return { format: header.format, digestKey: Buffer.from(header.digestKey, 'hex'), batches: batches() };
}
