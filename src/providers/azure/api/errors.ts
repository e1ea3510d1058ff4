import { answersBy } from '../../../http/error-rules.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import type { Answer } from '../../../http/exchange.ts';
import { type Operation, Refusal } from './schemas.ts';

export const ANSWERS = answersBy({
  label: 'Azure',
  problemIn(answer) {
    const problem = problemIn(answer);
    return problem ? { code: problem.code ?? '', text: describeProblem(problem) } : undefined;
  },
  // An unknown subscription is the wrong tenant or cloud.
  absent: /^(Resource|ResourceGroup|ParentResource)?NotFound$/,
  unauthorized:
    'Azure refused the credentials (HTTP 401). Check the tenant and the cloud, and whether the token has expired.',
  forbidden: { who: 'This identity', advice: 'Check its roles on the resource group.' },
  causeOf: (answer) =>
    problemIn(answer)?.code === 'SubscriptionNotFound'
      ? "Azure knows no subscription with the state's id. Check that the credentials belong to the right tenant and cloud."
      : undefined,
  advice: 'Try again, or look in the Azure portal.',
  address: 'DRIFTLINE_AZURE_URL',
});

export const { isAbsent, refusal } = ANSWERS;

export function problemIn({ body }: Answer): Operation['error'] {
  return Refusal.safeParse(body).data?.error;
}

export function describeProblem(problem: Operation['error']): string {
  const code = /^[A-Za-z]{1,60}$/.exec(problem?.code ?? '')?.[0];
  return [code, maskErrorText(problem?.message ?? '')].filter(Boolean).join(': ') || 'no reason given';
}
