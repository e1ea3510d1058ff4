import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import type { Zstd } from '../iac/bytes.ts';

const { createZstdDecompress } = zlib as { createZstdDecompress?: () => Transform };

/** Undefined before Node 22.15. */
export const zstd: Zstd | undefined = createZstdDecompress && ((bytes) => createZstdDecompress().end(bytes));
