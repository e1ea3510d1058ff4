import type { z } from 'zod';
import { parseJson } from '../../core/value/json.ts';

/** Undefined if it is not JSON of that shape. The parsers' own errors are dropped, because they quote their input. */
export function readJson<T>(bytes: Uint8Array, schema: z.ZodType<T>): T | undefined {
  return schema.safeParse(parseJson(new TextDecoder().decode(bytes))).data;
}
