// Steps are plain data, so that the same list can be shown, hashed, approved and journalled.
import { z } from 'zod';
import { Failure } from '../failure.ts';
import { own } from '../value/json.ts';
import { Change } from './change.ts';

const Plain = z.union([z.string(), z.number(), z.boolean(), z.null()]);

/** Stands for something that an earlier step will produce, such as a new version's number. */
export const OutputRef = z.object({ step: z.string(), output: z.string() });
export type OutputRef = z.infer<typeof OutputRef>;

export const Outputs = z.record(z.string(), Plain);
export type Outputs = z.infer<typeof Outputs>;

/** Values travel in an intent only in this form, so that they can be masked if they turn out to be secret. */
export const Changes = z.object({ changes: z.array(Change) });
export type Changes = z.infer<typeof Changes>;

/** What to do, in a provider's own terms. Only that provider knows the operations. */
export const Intent = z.object({ op: z.string() }).catchall(z.union([Plain, z.array(z.string()), OutputRef, Changes]));
export type Intent = z.infer<typeof Intent>;

export const Step = z.object({
  id: z.string(),
  /** In plain words. */
  summary: z.string(),
  /** The API call, for those who want to see it. */
  call: z.string(),
  intent: Intent,
  /** A waiting step sends nothing: it is probed until it is done or its time is up. */
  wait: z.object({ everyMs: z.number(), forMs: z.number() }).optional(),
  /** For a write that the CDN may still be working on long after it was sent: how to look for it before it is sent again. */
  whenUnclear: z.object({ everyMs: z.number(), forMs: z.number() }).optional(),
  /** A question that must be confirmed once more before this step runs. */
  confirmation: z.string().optional(),
  /** The words on that confirmation's button. */
  confirmLabel: z.string().optional(),
  /** Traffic notices this write, although it may not be the repair's last. */
  takesEffect: z.boolean().optional(),
  /** While it waits, what it waits for can be called off. */
  isCancellable: z.boolean().optional(),
});
export type Step = z.infer<typeof Step>;

/** What a CDN wants from a person before it takes a step. */
export const Question = z.object({
  /** Each must be acknowledged on its own. */
  warnings: z.array(z.object({ id: z.string(), text: z.string() })),
  fields: z.array(
    z.object({ name: z.string(), label: z.string(), options: z.array(z.string()).optional(), isRequired: z.boolean() }),
  ),
});
export type Question = z.infer<typeof Question>;

/** All that a person has answered during one repair. */
export const Answers = z.object({
  acknowledged: z.array(z.string()),
  fields: z.record(z.string(), z.string().trim().max(500)),
});
export type Answers = z.infer<typeof Answers>;

export const NO_ANSWERS: Answers = { acknowledged: [], fields: {} };

export interface Done {
  outputs?: Outputs;
  /** Something that the operator should hear, such as the new draft's number or a detected race. */
  note?: string;
  isWarning?: boolean;
}

/** Whether a step has taken effect, judged by a fresh read. */
export type Probe = ({ result: 'done' } & Done) | { result: 'not-done' | 'cannot-tell'; reason: string };

/** The journal's entry for one step. `started` is written before anything is sent. */
export const StepRecord = z.object({
  step: z.string(),
  status: z.enum(['started', 'done', 'failed', 'unclear', 'asked', 'cancelled']),
  startedAt: z.number(),
  endedAt: z.number().optional(),
  outputs: Outputs.optional(),
  /** For a waiting step that is under way, how far it has come. */
  note: z.string().optional(),
  isWarning: z.boolean().optional(),
  /** For a waiting step that failed: the CDN says that the write before it changed nothing. */
  hadNoEffect: z.boolean().optional(),
});
export type StepRecord = z.infer<typeof StepRecord>;

/** The step certainly did not take effect, and trying again would not help. */
export class StepRefused extends Failure {}

/** The CDN says that what the step waited for has failed, and that what was there stays. */
export class StepHadNoEffect extends StepRefused {}

/** What the step waited for was called off. */
export class StepCancelled extends StepRefused {}

/** The step did not take effect, and can be sent again once a person has answered. */
export class StepAsks extends Failure {
  readonly question: Question;

  constructor(message: string, question: Partial<Question>) {
    super(message);
    this.question = { warnings: [], fields: [], ...question };
  }
}

/** The step is not over. The journal gets these words and outputs, and after the pause it is handed to its runner again. */
export class StepGoesOn extends Failure {
  readonly pauseMs: number;
  readonly outputs?: Outputs;

  constructor(message: string, { pauseMs = 0, outputs }: { pauseMs?: number; outputs?: Outputs }) {
    super(message);
    this.pauseMs = pauseMs;
    this.outputs = outputs;
  }
}

/** An intent with the outputs of earlier steps filled in. */
export function resolveIntent(intent: Intent, journal: readonly StepRecord[]): Intent {
  const resolved = Object.entries(intent).map(([name, value]) => {
    const reference = OutputRef.safeParse(value).data;
    if (!reference) return [name, value];
    const output = own(journal.find(({ step }) => step === reference.step)?.outputs ?? {}, reference.output);
    if (output === undefined)
      throw new StepRefused(`Step "${reference.step}" did not produce its ${reference.output}.`);
    return [name, output];
  });
  return Intent.parse(Object.fromEntries(resolved));
}
