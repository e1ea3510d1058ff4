import { z } from 'zod';
import { explain, Failure } from '../../../core/failure.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import type { Answer } from '../../../http/exchange.ts';
import { parseAnswer } from '../../../http/parse-answer.ts';
import { itemsOf, type Problem, Refusal } from './schemas.ts';

/** The parsed body of a successful answer. `what` completes "Akamai refused to …". */
export function bodyOf<T>(answer: Answer, schema: z.ZodType<T>, what: string): T {
  if (answer.status < 200 || answer.status >= 300) throw new Failure(refusal(answer, what));
  return parseAnswer('Akamai', answer, schema, what);
}

/** Only Akamai's own 404 means that something is gone. A 403 never does. */
export function bodyIfFound<T>(answer: Answer, schema: z.ZodType<T>, what: string): T | undefined {
  return answer.status === 404 && slugOf(answer).endsWith('not-found') ? undefined : bodyOf(answer, schema, what);
}

export interface Listed<T> {
  items: T[];
  /** The items that are not understood, as they came. */
  odd: unknown[];
  /** Names the call and the first such item's field. */
  fault?: string;
}

/** A list in which an item of another shape does not spoil the others. */
export function listIn<T>(answer: Answer, key: string, item: z.ZodType<T>, what: string): Listed<T> {
  try {
    return { items: bodyOf(answer, itemsOf(key, item), what), odd: [] };
  } catch (error) {
    const parsed = bodyOf(answer, itemsOf(key, z.unknown()), what).map((raw) => ({ raw, ...item.safeParse(raw) }));
    return {
      items: parsed.flatMap((one) => (one.success ? [one.data] : [])),
      odd: parsed.filter(({ success }) => !success).map(({ raw }) => raw),
      fault: explain(error),
    };
  }
}

/** The end of a problem's type, which is the same under every version of the API. Some have underscores for hyphens. */
export function slugOf({ body }: Pick<Answer, 'body'>): string {
  return (Refusal.safeParse(body).data?.type ?? '').replace(/^.*\/papi\/v\d\//, '').replaceAll('_', '-');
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
