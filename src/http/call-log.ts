import type { z } from 'zod';
import type { AllowedCall } from './allow-list.ts';
import { type Answer, NoAnswer } from './exchange.ts';

/** One call, kept so that a look can be described afterwards. `body` and `query` are raw, with names and secrets. */
export interface LoggedCall {
  pattern: AllowedCall;
  query: Readonly<Record<string, string | number>>;
  status: number | 'timed out' | 'no answer';
  body?: unknown;
  /** What it was parsed with. */
  schemas: z.ZodType[];
  /** Where it departs from one of them, by field and type alone. */
  misfit?: string;
}

/** An answer with its entry in the log, to which parsing adds. */
export interface LoggedAnswer extends Answer {
  logged?: LoggedCall;
}

export function entryFor(call: Pick<LoggedCall, 'pattern' | 'query'>, answer: Answer | NoAnswer): LoggedCall {
  if (answer instanceof NoAnswer) return { ...call, status: answer.isTimeout ? 'timed out' : 'no answer', schemas: [] };
  return { ...call, status: answer.status, body: answer.body, schemas: [] };
}
