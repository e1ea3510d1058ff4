import { answersBy } from '../../../http/error-rules.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import type { Answer } from '../../../http/exchange.ts';
import { ErrorTitle } from './schemas.ts';

export function titleOf({ body }: Answer): string | undefined {
  return ErrorTitle.safeParse(body).data;
}

export const ANSWERS = answersBy({
  label: 'Fastly',
  problemIn(answer) {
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
});

export const { bodyOf } = ANSWERS;
