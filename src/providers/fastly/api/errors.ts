import { answersBy, type ErrorRules } from '../../../http/error-rules.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import type { Answer } from '../../../http/exchange.ts';
import { ErrorTitle } from './schemas.ts';

export function titleOf({ body }: Answer): string | undefined {
  return ErrorTitle.safeParse(body).data;
}

/** A family's differ at least in `forbidden`, which names its grant. */
export const ERROR_RULES: ErrorRules = {
  label: 'Fastly',
  problemIn(answer): ReturnType<ErrorRules['problemIn']> {
    const title = titleOf(answer);
    return title === undefined ? undefined : { code: title, text: maskErrorText(title) };
  },
  // Its errors have no codes, so any 404 in its own shape counts.
  absent: /^/,
  unauthorized:
    'Fastly refused the API token (HTTP 401): it is wrong, revoked or expired. Set FASTLY_API_KEY to a valid token.',
  forbidden: { who: 'The API token', advice: 'Check its scope, its list of services and whether it has expired.' },
  advice: "Try again, or look at the service in Fastly's console.",
  address: 'FASTLY_API_URL',
};

export const ANSWERS = answersBy(ERROR_RULES);

export const { bodyOf } = ANSWERS;
