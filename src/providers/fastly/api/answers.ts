import type { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import type { Answer } from '../../../http/exchange.ts';
import { parseAnswer } from '../../../http/parse-answer.ts';
import { ErrorTitle } from './schemas.ts';

/** The parsed body of a successful answer. `what` completes "Fastly refused to …". */
export function bodyOf<T>(answer: Answer, schema: z.ZodType<T>, what: string): T {
  if (answer.status < 200 || answer.status >= 300) throw refusal(answer, what);
  return parseAnswer('Fastly', answer, schema, what);
}

/** As `bodyOf`, for something that may not exist. A 404 page from anything but Fastly proves nothing. */
export function bodyIfFound<T>(answer: Answer, schema: z.ZodType<T>, what: string): T | undefined {
  return answer.status === 404 && titleOf(answer) !== undefined ? undefined : bodyOf(answer, schema, what);
}

export function titleOf({ body }: Answer): string | undefined {
  return ErrorTitle.safeParse(body).data;
}

function refusal(answer: Answer, what: string): Failure {
  if (answer.status === 401) {
    return new Failure(
      'Fastly refused the API token (HTTP 401): it is wrong, revoked or expired. Set FASTLY_API_KEY to a valid token.',
    );
  }
  if (answer.status === 403) {
    return new Failure(
      `The API token may not ${what} (HTTP 403). Check its scope, its list of services and whether it has expired.`,
    );
  }
  const title = titleOf(answer);
  if (title === undefined) {
    return new Failure(
      `The request to ${what} got HTTP ${answer.status}, and not from Fastly's API. Check FASTLY_API_URL and any proxy on the way.`,
    );
  }
  return new Failure(
    `Fastly refused to ${what} (HTTP ${answer.status}: ${maskErrorText(title)}). Try again, or look at the service in Fastly's console.`,
  );
}
