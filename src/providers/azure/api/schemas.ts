// Resource Manager's answers, as far as Driftline relies on them.
import { z } from 'zod';

/**
 * Loose, because what Driftline does not model is written back as it came. `readObject` checks the properties.
 * The id is empty where Azure gave none.
 */
export const ArmObject = z.looseObject({
  id: z.string().catch(''),
  name: z.string().optional().catch(undefined),
  properties: z.unknown().optional(),
});
export type ArmObject = z.infer<typeof ArmObject>;

/** One odd item does not spoil its list. */
export const ListedObject = ArmObject.catch({ id: '' });

export function pageOf<T>(item: z.ZodType<T>): z.ZodType<{ value: T[]; nextLink?: string | null }> {
  return z.object({ value: z.array(item), nextLink: z.string().nullish() });
}

const Problem = z.object({ code: z.string().nullish().catch(null), message: z.string().nullish().catch(null) });
export const Refusal = z.object({ error: Problem });

/** `error` is there on success too. */
export const Operation = z.object({ status: z.string(), error: Problem.nullish().catch(null) });
export type Operation = z.infer<typeof Operation>;
