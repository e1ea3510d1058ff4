// Git's binary patch, which says "copy these bytes, then insert these", and so quotes nothing that a file has already.
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { diffArrays } from 'diff';

const BASE_85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const BYTES_PER_LINE = 52;
const LONGEST_INSERT = 127;
const LONGEST_COPY = 0xffff;
/** A copy whose offset has four bytes, and whose length has two. */
const COPY = 0b1011_1111;

/** What follows a file's `diff --git` line. It applies to exactly this `before`. */
export async function gitDelta(before: string | undefined, after: string): Promise<string> {
  const [from, to] = [utf8ToBytes(before ?? ''), utf8ToBytes(after)];
  const delta = Uint8Array.from([...sizeOf(from.length), ...sizeOf(to.length), ...instructions(before ?? '', after)]);
  const deflating = new Blob([delta]).stream().pipeThrough(new CompressionStream('deflate'));
  const deflated = new Uint8Array(await new Response(deflating).arrayBuffer());
  const index = `index ${before === undefined ? '0'.repeat(40) : blobId(from)}..${blobId(to)}`;
  return [
    index,
    'GIT binary patch',
    `delta ${delta.length}`,
    ...inChunks(deflated, BYTES_PER_LINE).map(lineOf),
    '',
    '',
  ].join('\n');
}

/** Whatever `before` has anywhere is copied, so that a secret which only moves is not quoted either. */
function instructions(before: string, after: string): number[] {
  const words = (text: string): string[] => text.match(/[\w+/=.~-]+|\s+|./gsu) ?? [];
  const offsets = new Map<string, number>();
  let offset = 0;
  for (const word of words(before)) {
    offsets.set(word, offset);
    offset += utf8ToBytes(word).length;
  }
  const lines = (text: string): string[] => text.split(/(?<=\n)/);
  offset = 0;
  return diffArrays(lines(before), lines(after)).flatMap(({ value, added, removed }) => {
    const text = value.join('');
    if (added) return words(text).flatMap((word) => copyOrInsert(utf8ToBytes(word), offsets.get(word)));
    const bytes = utf8ToBytes(text);
    offset += bytes.length;
    return removed ? [] : copyOrInsert(bytes, offset - bytes.length);
  });
}

function copyOrInsert(bytes: Uint8Array, offset: number | undefined): number[] {
  if (offset === undefined) return inChunks(bytes, LONGEST_INSERT).flatMap((chunk) => [chunk.length, ...chunk]);
  return inChunks(bytes, LONGEST_COPY).flatMap(({ length }, index) => [
    COPY,
    ...littleEndian(offset + index * LONGEST_COPY, 4),
    ...littleEndian(length, 2),
  ]);
}

function littleEndian(value: number, length: number): number[] {
  return Array.from({ length }, (_, index) => (value >>> (8 * index)) & 0xff);
}

function sizeOf(size: number): number[] {
  return size < 0x80 ? [size] : [0x80 | (size & 0x7f), ...sizeOf(size >>> 7)];
}

function blobId(content: Uint8Array): string {
  return bytesToHex(sha1(concatBytes(utf8ToBytes(`blob ${content.length}\0`), content)));
}

/** A letter for its length, and five digits for every four bytes. */
function lineOf(bytes: Uint8Array): string {
  const digits = inChunks(bytes, 4).flatMap((word) => {
    const value = [0, 1, 2, 3].reduce((sum, index) => sum * 256 + (word[index] ?? 0), 0);
    return [4, 3, 2, 1, 0].map((power) => BASE_85.charAt(Math.floor(value / 85 ** power) % 85));
  });
  return BASE_85.charAt(9 + bytes.length) + digits.join('');
}

function inChunks(bytes: Uint8Array, size: number): Uint8Array[] {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}
