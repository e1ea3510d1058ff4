import type { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import { maskErrorText } from '../../../gateway/error-text.ts';
import type { Answer } from '../../../gateway/exchange.ts';
import { parseAnswer } from '../../../gateway/parse-answer.ts';
import { type Problem, Refusal } from './schemas.ts';

/** The parsed body of a successful answer. `what` completes "Akamai refused to …". */
export function bodyOf<T>(answer: Answer, schema: z.ZodType<T>, what: string): T {
  if (answer.status < 200 || answer.status >= 300) throw new Failure(refusal(answer, what));
  return parseAnswer('Akamai', answer, schema, what);
}

/** Only Akamai's own 404 means that something is gone. A 403 never does. */
export function bodyIfFound<T>(answer: Answer, schema: z.ZodType<T>, what: string): T | undefined {
  return answer.status === 404 && slugOf(answer).endsWith('not-found') ? undefined : bodyOf(answer, schema, what);
}

/** The end of a problem's type, which is the same under every version of the API. */
export function slugOf({ body }: Answer): string {
  return (Refusal.safeParse(body).data?.type ?? '').replace(/^.*\/papi\/v\d\//, '');
}

export function describeProblem({ type, title, errorLocation }: Problem): string {
  return [maskErrorText(title || (type.split('/').at(-1) ?? '')), errorLocation && `at ${errorLocation}`]
    .filter(Boolean)
    .join(' ');
}

function refusal(answer: Answer, what: string): string {
  const problem = Refusal.safeParse(answer.body).data;
  if (answer.status === 401)
    return 'Akamai refused the credentials (HTTP 401). Check all four of them, and whether the API client has expired.';
  if (/invalid timestamp/i.test(problem?.detail ?? ''))
    return "Akamai refused the request's time. Set this machine's clock: it must be right to within 30 seconds.";
  if (answer.status === 403 && !slugOf(answer).startsWith('property-version')) {
    return `The API client may not ${what} (HTTP 403). Check its Property Manager access, its groups and the account switch key.`;
  }
  return `Akamai refused to ${what} (HTTP ${answer.status}${problem?.type ? `: ${describeProblem(problem)}` : ''}). Try again, or look in Control Center.`;
}
