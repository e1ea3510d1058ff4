import { z } from 'zod';
import { Difference } from '../diff/difference.ts';
import { Offer, ServiceRef } from '../diff/report.ts';
import { Change } from './change.ts';
import { Answers, Question, Step, StepRecord } from './step.ts';

/** Something that was true when a repair was prepared, and must still be true when it is confirmed. */
export const Fact = z.object({ label: z.string(), value: z.string() });
export type Fact = z.infer<typeof Fact>;

export const RepairPlan = Offer.extend({
  /** The dialog's heading and its confirming button. */
  title: z.string(),
  confirmLabel: z.string(),
  changes: z.array(Change),
  /** How what will be served differs from state, where the operator should see that first. */
  comparison: z
    .object({ title: z.string(), stateLabel: z.string(), liveLabel: z.string(), differences: z.array(Difference) })
    .optional(),
  steps: z.array(Step),
  effect: z.string(),
  /** How to undo it, in a sentence. */
  undo: z.string(),
  /** What of it cannot be undone, each with why. */
  irreversible: z.array(z.string()).optional(),
  /** The digests of the secrets that its steps will read again from state. */
  secretsFromState: z.array(z.string()).optional(),
  /** It stops at a draft, so nothing that is served changes. */
  isDraftOnly: z.boolean().optional(),
  /** How long the edge lags behind the API, where it does. */
  propagation: z.string().optional(),
  warnings: z.array(z.string()),
  /** It deletes something or takes traffic off, so the service's name must be typed. */
  needsTypedName: z.boolean(),
  /** It puts a service that is off into service. */
  switchesOn: z.boolean().optional(),
  /** The differences that it will create against state, each with the code change that would record it. */
  aheadOfState: z.array(z.object({ subject: z.string(), codeChange: z.string() })),
  basis: z.array(Fact),
  /** Other plans for the same problem, which can be prepared instead. */
  alternatives: z.array(z.object({ id: z.string(), label: z.string() })),
  /** Why it cannot be carried out. It then has no steps, and is shown to explain that and to lead to its alternatives. */
  obstacle: z.string().optional(),
});
export type RepairPlan = z.infer<typeof RepairPlan>;

export const RepairStatus = z.enum([
  'prepared',
  /** One person has confirmed it, and it waits for a second. */
  'requested',
  'cancelled',
  /** Something moved while it waited for a confirmation, so nothing more was written. */
  'lapsed',
  'running',
  /** Its next step needs a further confirmation. */
  'paused',
  /** It stopped part way, and can be continued or abandoned. */
  'interrupted',
  'abandoned',
  'failed',
  'succeeded',
]);
export type RepairStatus = z.infer<typeof RepairStatus>;

export const Moved = z.object({ label: z.string(), before: z.string(), after: z.string() });
export type Moved = z.infer<typeof Moved>;

/** What one person did about a repair, and why. */
export const RepairAct = z.object({
  act: z.enum([
    'requested',
    'confirmed',
    'approved',
    'overrode',
    'continued',
    'declined',
    'withdrew',
    'abandoned',
    'cancelled',
  ]),
  by: z.string(),
  at: z.number(),
  reason: z.string().optional(),
});
export type RepairAct = z.infer<typeof RepairAct>;

export const Repair = z.object({
  id: z.string(),
  service: ServiceRef.extend({ name: z.string(), connection: z.string().optional() }),
  plan: RepairPlan,
  /** The revision of each state that describes the service. */
  revisions: z.array(Fact),
  stateNames: z.array(z.string()).optional(),
  /** The id of the repair that it takes back, and of the latest confirmed one that takes it back. */
  undoes: z.string().optional(),
  undoneBy: z.string().optional(),
  /** A hash of the plan and the revisions. A confirmation must repeat it. */
  fingerprint: z.string(),
  status: RepairStatus,
  /** Who holds a state lock. Confirming then takes an override with a reason. */
  lock: z.string().optional(),
  /** Why it cannot be confirmed, such as a token that may only read. */
  blocker: z.string().optional(),
  preparedAt: z.number(),
  needsApproval: z.boolean().optional(),
  /** `standing` is a hash of how the service stood then, so that the request lapses when that moves. */
  request: z.object({ by: z.string(), person: z.string().optional(), at: z.number(), standing: z.string() }).optional(),
  approval: z.object({ by: z.string(), isOverride: z.boolean() }).optional(),
  confirmedAt: z.number().optional(),
  confirmedBy: z.string().optional(),
  /** The first that anyone gave. `acts` has them all. */
  reason: z.string().optional(),
  /** Oldest first. Read them with `actsOf`. */
  acts: z.array(RepairAct).optional(),
  endedAt: z.number().optional(),
  /** When the journal of an interrupted repair was last checked against the CDN. */
  checkedAt: z.number().optional(),
  /** Why it stopped, for any status that is not a success. */
  message: z.string().optional(),
  /** The subjects that were ticked, where the operator chose among an offer's `selectable`. */
  selection: z.array(z.string()).optional(),
  /** What a `paused` repair needs answered. Without one, it needs only the confirmation that `message` asks for. */
  question: Question.optional(),
  answers: Answers.optional(),
  moved: z.array(Moved),
  journal: z.array(StepRecord),
});
export type Repair = z.infer<typeof Repair>;

/** Whether a write that traffic or people notice may have reached the CDN. Unless steps say more, that is the last. */
export function mayHaveTakenEffect({ plan, journal }: Repair): boolean {
  if (plan.isDraftOnly) return false;
  const lastWrite = plan.steps.findLast(({ wait }) => !wait);
  const noticed = plan.steps.filter((step) => step === lastWrite || step.takesEffect).map(({ id }) => id);
  return journal.some(({ step, status }) => noticed.includes(step) && ['started', 'done', 'unclear'].includes(status));
}

export function stepsDone({ journal }: Repair): number {
  return journal.filter(({ status }) => status === 'done').length;
}

/** Nothing of it has run, and it still may. */
export function isUnstarted({ status }: Repair): boolean {
  return status === 'prepared' || status === 'requested';
}

/** It stopped part way, and waits for a person. */
export function isHalted({ status }: Repair): boolean {
  return status === 'paused' || status === 'interrupted';
}

/** Undoing one that stopped part way rolls back what it did. */
export function isUndoable(repair: Repair): boolean {
  return repair.status !== 'running' && mayHaveTakenEffect(repair);
}

export function movedFacts(before: readonly Fact[], after: readonly Fact[]): Moved[] {
  const valueIn = (facts: readonly Fact[], label: string): string =>
    facts.find((fact) => fact.label === label)?.value ?? 'none';
  return [...new Set([...before, ...after].map(({ label }) => label))]
    .map((label) => ({ label, before: valueIn(before, label), after: valueIn(after, label) }))
    .filter((fact) => fact.before !== fact.after);
}

/** Each once, since one piece of code can keep several values, as those of an Akamai rule. */
export function codeChangesIn({ aheadOfState }: Pick<RepairPlan, 'aheadOfState'>): string[] {
  return [...new Set(aheadOfState.map(({ codeChange }) => codeChange))];
}
