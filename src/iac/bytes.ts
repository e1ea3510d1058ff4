import { Failure } from '../core/failure.ts';
import { formOf } from '../core/file-form.ts';
import { MAX_STATE_BYTES, stateTooLarge } from '../core/limits.ts';
import { decodeText } from '../core/text/decode.ts';
import { Unfinished } from './unfinished.ts';
import { A_STATE, type Wanted } from './wanted.ts';

/** Inflates zstd, which no web standard does. Its chunks are asked for only while they fit the limit. */
export type Zstd = (bytes: Uint8Array) => AsyncIterable<Uint8Array>;

const GZIP = '\x1f\x8b';
const ZSTD = '\x28\xb5\x2f\xfd';

export function isCompressed(bytes: Uint8Array): boolean {
  return startsWith(bytes, GZIP) || startsWith(bytes, ZSTD);
}

/** The text of a file, however it is compressed or encoded. */
export async function textOf(file: Uint8Array, zstd?: Zstd, wanted = A_STATE): Promise<string> {
  if (file.length > MAX_STATE_BYTES) throw stateTooLarge();
  const bytes = await inflate(file, zstd);
  if (startsWith(bytes, 'PK\x03\x04')) {
    throw new Failure(
      'The file is a zip archive, as a binary saved plan is. Convert a plan with `terraform show -json FILE`, or unpack the archive.',
    );
  }
  if (startsWith(bytes, 'tfplan')) {
    throw new Failure(
      `The file is a binary plan of Terraform 0.11, which has no JSON form. ${wanted === A_STATE ? wanted.terraform : 'A review needs Terraform 0.12 or later.'}`,
    );
  }
  return decode(bytes, wanted);
}

async function inflate(bytes: Uint8Array, zstd?: Zstd): Promise<Uint8Array> {
  if (startsWith(bytes, GZIP)) return collect(gunzip(bytes));
  if (!startsWith(bytes, ZSTD)) return bytes;
  if (zstd) return collect(zstd(bytes));
  throw new Failure(
    'The file is compressed with zstd, which needs Node 22.15 or later. Upgrade Node, unpack it with `zstd -d`, or use `pulumi stack export`.',
  );
}

async function* gunzip(bytes: Uint8Array): AsyncIterable<Uint8Array> {
  const reader = new Blob([new Uint8Array(bytes)]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

async function collect(inflating: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of inflating) {
      size += chunk.length;
      if (size > MAX_STATE_BYTES) break;
      chunks.push(chunk);
    }
  } catch {
    throw new Unfinished(
      'The compressed file is cut off or damaged. If it is being written, try again; otherwise fetch it again.',
    );
  }
  if (size > MAX_STATE_BYTES) throw stateTooLarge();
  const whole = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

function decode(bytes: Uint8Array, wanted: Wanted): string {
  // A file that ends inside a character is let through, so that it is reported as cut off.
  const text = decodeText(bytes) ?? decodeText(bytes, { stream: true });
  if (text !== undefined && !/^\0*[^\0]\0[^\0]/.test(text.slice(0, 8))) return text;
  const from =
    wanted === A_STATE
      ? '`terraform state pull` or `pulumi stack export --file FILE`'
      : '`terraform show -json` or `pulumi preview --json`';
  throw new Failure(
    `The file is not UTF-8, or UTF-16 with a byte order mark: it is ${formOf(bytes)}. Save it again as UTF-8, from ${from}.`,
  );
}

function startsWith(bytes: Uint8Array, magic: string): boolean {
  return [...magic].every((character, index) => bytes[index] === character.charCodeAt(0));
}
