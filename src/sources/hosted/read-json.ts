import type { z } from 'zod';

/** Undefined if it is not JSON of that shape. The parsers' own errors are dropped, because they quote their input. */
export function readJson<T>(bytes: Uint8Array, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}
