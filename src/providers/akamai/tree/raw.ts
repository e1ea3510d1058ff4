// A rule tree as the API and the state have it. Unknown keys are kept, so that a write sends them back.
import { z } from 'zod';

const Options = z.record(z.string(), z.unknown());

/** A behavior, a criterion or a variable. */
export const RawElement = z.looseObject({ name: z.string(), options: Options.nullish() });
export type RawElement = z.infer<typeof RawElement>;

export const RawRule = z.looseObject({
  name: z.string().default(''),
  options: Options.nullish(),
  behaviors: z.array(RawElement).nullish(),
  criteria: z.array(RawElement).nullish(),
  variables: z.array(RawElement).nullish(),
  get children() {
    return z.array(RawRule).nullish();
  },
});
export type RawRule = z.infer<typeof RawRule>;

export const LISTS = ['criteria', 'behaviors', 'variables'] as const;
export type List = (typeof LISTS)[number];
