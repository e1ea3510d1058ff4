import { z } from 'zod';
import { Failure } from '../core/failure.ts';
import { isObject, type JsonObject } from '../core/value/json.ts';
import { FORMAT_NAMES, type Format } from './document.ts';

/** Checked by hand because a record schema would copy it, and drop a key named `__proto__`. */
export const AnyObject = z.custom<JsonObject>(isObject);

/** Lists are left out, or null, when they are empty. */
export function listOf<T extends z.ZodType>(element: T): z.ZodType<z.output<T>[]> {
  return z
    .array(element)
    .nullish()
    .transform((list) => list ?? []);
}

/** Checks the parts of a format that Driftline reads. `command` is what makes a sound file. */
export function shaped<T>(schema: z.ZodType<T>, json: unknown, format: Format, command: string): T {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const where = z.core.toDotPath(result.error.issues[0]?.path ?? []);
  throw new Failure(
    `The file is ${FORMAT_NAMES[format]}, but is damaged: ${where} is missing or has the wrong type. Make it again with \`${command}\`.`,
  );
}

/** Whether text from a file is a short keyword, and so safe to repeat in a message. */
export function isKeyword(text: unknown): text is string {
  return typeof text === 'string' && /^[a-z][\w-]{0,23}$/i.test(text);
}
