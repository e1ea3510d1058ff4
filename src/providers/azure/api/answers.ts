import { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import type { Answer } from '../../../http/exchange.ts';
import { parseAnswer } from '../../../http/parse-answer.ts';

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

/** Azure answered 403. */
export class Forbidden extends Failure {}

const Problem = z.object({ code: z.string().nullish().catch(null), message: z.string().nullish().catch(null) });
const Refusal = z.object({ error: Problem });

/** `error` is there on success too. */
export const Operation = z.object({ status: z.string(), error: Problem.nullish().catch(null) });
export type Operation = z.infer<typeof Operation>;

/** The parsed body of a successful answer. `what` completes "Azure refused to …". */
export function bodyOf<T>(answer: Answer, schema: z.ZodType<T>, what: string): T {
  if (answer.status === 403) throw new Forbidden(refusal(answer, what));
  if (!isSuccess(answer)) throw new Failure(refusal(answer, what));
  return parseAnswer('Azure', answer, schema, what);
}

export function isSuccess({ status }: Answer): boolean {
  return status >= 200 && status < 300;
}

/** Only ARM's own 404 means that something is gone. An unknown subscription is the wrong tenant or cloud. */
export function isGone(answer: Answer): boolean {
  return (
    answer.status === 404 && /^(Resource|ResourceGroup|ParentResource)?NotFound$/.test(problemIn(answer)?.code ?? '')
  );
}

export function problemIn({ body }: Answer): z.infer<typeof Problem> | undefined {
  return Refusal.safeParse(body).data?.error;
}

export function describeProblem(problem: Operation['error']): string {
  const code = /^[A-Za-z]{1,60}$/.exec(problem?.code ?? '')?.[0];
  return [code, maskErrorText(problem?.message ?? '')].filter(Boolean).join(': ') || 'no reason given';
}

export function refusal(answer: Answer, what: string): string {
  if (answer.status === 401)
    return 'Azure refused the credentials (HTTP 401). Check the tenant and the cloud, and whether the token has expired.';
  if (problemIn(answer)?.code === 'SubscriptionNotFound')
    return "Azure knows no subscription with the state's id. Check that the credentials belong to the right tenant and cloud.";
  if (answer.status === 403) return `This identity may not ${what} (HTTP 403). Check its roles on the resource group.`;
  return `Azure refused to ${what} (HTTP ${answer.status}, ${describeProblem(problemIn(answer))}).`;
}
