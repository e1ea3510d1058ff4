import { answersBy, type ErrorRules } from '../../../http/error-rules.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import type { Answer } from '../../../http/exchange.ts';
import { type Problem, Refusal } from './schemas.ts';

/** A family's differ at least in `forbidden`, which names its grant. */
export const ERROR_RULES: ErrorRules = {
  label: 'Akamai',
  problemIn(answer): ReturnType<ErrorRules['problemIn']> {
    const problem = Refusal.safeParse(answer.body).data;
    return problem?.type || problem?.title ? { code: slugOf(answer), text: describeProblem(problem) } : undefined;
  },
  absent: /not-found$/,
  unauthorized:
    'Akamai refused the credentials (HTTP 401). Check all four of them, and whether the API client has expired.',
  forbidden: {
    who: 'The API client',
    advice: 'Check its Property Manager access, its groups and the account switch key.',
    except: /^property-version/,
  },
  causeOf: ({ body }) =>
    /invalid timestamp/i.test(Refusal.safeParse(body).data?.detail ?? '')
      ? "Akamai refused the request's time. Set this machine's clock: it must be right to within 30 seconds."
      : undefined,
  advice: 'Try again, or look in Control Center.',
  address: "the API client's host",
};

export const ANSWERS = answersBy(ERROR_RULES);

export const { bodyOf, bodyIfFound } = ANSWERS;

/** The end of a problem's type, which is the same under every version of the API. Some have underscores for hyphens. */
export function slugOf({ body }: Pick<Answer, 'body'>): string {
  return (Refusal.safeParse(body).data?.type ?? '').replace(/^.*\/papi\/v\d\//, '').replaceAll('_', '-');
}

export function describeProblem({ type, title, errorLocation }: Problem): string {
  return [maskErrorText(title || (type.split('/').at(-1) ?? '')), errorLocation && `at ${errorLocation}`]
    .filter(Boolean)
    .join(' ');
}
