// An op is one kind of step: what its intent holds, how it is sent, and how a fresh read shows that it is done.

import type { z } from 'zod';
import {
  type Answers,
  type Done,
  type Intent,
  type OutputRef,
  type Probe,
  type Step,
  StepRefused,
} from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import type { Clock } from '../../../core/time/clock.ts';
import type { Writer } from '../../../http/gateway.ts';
import type { StepRunner } from '../../provider.ts';

/** `StepRunner` says what each may throw. An op that only waits has no `send`. */
export interface Op<Parsed = Intent> {
  send?(intent: Parsed, answers: Answers): Promise<Done>;
  probe(intent: Parsed): Promise<Probe>;
  cancel?(intent: Parsed): Promise<void>;
}

/** Ops are made anew each time that a person confirms or continues, so they may remember what that run has sent. */
export interface WriteContext {
  writer: Writer;
  clock: Clock;
  mask: Mask;
  unmask: Unmask;
}

export function op<Parsed>(schema: z.ZodType<Parsed>, { send, probe, cancel }: Op<NoInfer<Parsed>>): Op {
  return {
    send: send && ((intent, answers) => send(schema.parse(intent), answers)),
    probe: (intent) => probe(schema.parse(intent)),
    cancel: cancel && ((intent) => cancel(schema.parse(intent))),
  };
}

/** Journals hold the name in an intent's `op`, so a released one never changes. */
export function stepRunner(find: (intent: Intent) => Op | undefined): StepRunner {
  const opFor = (intent: Intent): Op => {
    const found = find(intent);
    if (!found) throw new StepRefused(`This release of Driftline does not know the step "${intent.op}".`);
    return found;
  };
  return {
    async send(intent, answers): Promise<Done> {
      const { send } = opFor(intent);
      if (!send) throw new Error(`${intent.op} waits, and sends nothing`);
      return send(intent, answers);
    },
    probe: async (intent) => opFor(intent).probe(intent),
    cancel: async (intent) => opFor(intent).cancel?.(intent),
  };
}

export function doneIf(isDone: boolean, otherwise: string): Probe {
  return isDone ? { result: 'done' } : { result: 'not-done', reason: otherwise };
}

/** Nothing marks a new version as this repair's, and someone else may have made one too, so none is ever adopted. */
export function unclearVersion(candidates: readonly number[]): Probe {
  const shown =
    candidates.length > 0
      ? `It may be one of these, and none will be used: ${candidates.map((version) => `v${version}`).join(', ')}.`
      : 'None shows yet.';
  return {
    result: 'cannot-tell',
    reason: `Whether the new version was made is unclear. ${shown} Abandon this repair and prepare it again.`,
  };
}

/** One of a CDN's intents as it is planned, when the values under `Later` may still be to come from earlier steps. */
export type Planned<Schemas extends Record<string, z.ZodType>, Later extends string> = {
  [Name in keyof Schemas]: { op: Name } & WithRefs<z.input<Schemas[Name]>, Later>;
}[keyof Schemas];

type WithRefs<Fields, Later> = { [Key in keyof Fields]: Fields[Key] | (Key extends Later ? OutputRef : never) };

/** A CDN names its `Planned` here, so that the compiler checks each intent against the schema that will parse it. */
export function typedStep<Checked extends Intent>(
  id: string,
  summary: string,
  call: string,
  intent: Checked,
  more?: Partial<Step>,
): Step {
  return { id, summary, call, intent, ...more };
}
