import { once } from '../../core/collections.ts';
import type { StateLock } from '../../core/value/resource.ts';
import { collect } from '../object-store/object-store.ts';
import type { Source } from '../source.ts';
import { fileFailure } from './file-failure.ts';

const lock: StateLock = { status: 'unknown', reason: 'A piped state does not say whether it is locked.' };

/** One state from a stream, which is read once and then never changes. */
export function streamSource(name: string, open: () => AsyncIterable<Uint8Array>): Source {
  const read = once(() => readStream(open()));
  return { name, list: async () => [{ name, version: 'only', lock, read }] };
}

export function readStream(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  return collect(stream).catch(fileFailure);
}
