import { MAX_STATE_BYTES, stateTooLarge } from '../../core/limits.ts';
import type { Source } from '../source.ts';
import { fileFailure } from './file-failure.ts';

/** One state from a stream, which is read once and then never changes. */
export function streamSource(name: string, open: () => AsyncIterable<Uint8Array>): Source {
  let content: Promise<Uint8Array> | undefined;
  const read = (): Promise<Uint8Array> => {
    content ??= readStream(open());
    return content;
  };
  return { name, list: async () => [{ name, version: 'only', lock: { status: 'unknown' }, read }] };
}

export async function readStream(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > MAX_STATE_BYTES) throw stateTooLarge();
      chunks.push(chunk);
    }
  } catch (error) {
    fileFailure(error);
  }
  return Buffer.concat(chunks);
}
