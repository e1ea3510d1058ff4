import { z } from 'zod';
import { maskErrorText } from '../../http/error-text.ts';
import { type Answer, NoAnswer } from '../../http/exchange.ts';
import { Absent, Refusal } from '../../http/refusal.ts';

const Problem = z.object({
  message: z.union([z.string(), z.array(z.string())]).optional(),
  error: z.string().optional(),
  errors: z.array(z.object({ message: z.string().optional() })).catch([]),
});

/** How the three hosts speak of a branch's protection, and of rules for a push. */
const PROTECTED =
  /protected|rule violation|being restricted|not allowed to (push|create)|cannot commit|push rule|pre-?receive/i;

interface Asked {
  label: string;
  what: string;
  scopes: string;
  token?: string;
  ifFailed?: string;
}

export function refusalOf({ status, body }: Answer, asked: Asked): Refusal {
  const { label, what, scopes, token, ifFailed = 'Try again, and check its status page.' } = asked;
  const problem = Problem.safeParse(body).data;
  const said = [problem?.message ?? problem?.error, problem?.errors.map(({ message }) => message)].flat();
  const text = said.filter(Boolean).join(': ');
  const refused = (why: string, Kind = Refusal): Refusal =>
    new Kind(`${label} refused to ${what} (HTTP ${status}). ${why}`, status);
  const needs = token ? `The token needs ${scopes}.` : `A private repository needs a token with ${scopes}.`;

  if (status === 401) return refused(token ? 'It did not accept the token, which may have expired.' : needs);
  if (status >= 500) return new Refusal(`${label} failed to ${what} (HTTP ${status}). ${ifFailed}`, status);
  if (status < 400) return refused('The repository has moved, or a sign-in page is in front. Check its address.');
  if (!text) return refused("The answer is none that its API gives. Check the repository's address, and any proxy.");
  // A host hides what a token may not see, and GitHub also what it may not change.
  if (status === 404) return refused(`It is not there, or is hidden. Check the address. ${needs}`, Absent);
  if (PROTECTED.test(text))
    return refused(
      "The branch is protected, or a rule forbids the commit. Let the token's user create and push to Driftline's branches.",
    );
  if (status === 403) return refused(needs);
  return refused(`It says: ${maskErrorText(token ? text.replaceAll(token, '…') : text)}`);
}

/** For writes that start by looking at what is there. One more try settles a lost answer, or a race with someone else. */
export function onceMoreIfUnsure<T>(attempt: () => Promise<T>): Promise<T> {
  return attempt().catch((error: unknown) => {
    const isUnsure = error instanceof NoAnswer || (error instanceof Refusal && ![401, 403, 404].includes(error.status));
    if (isUnsure) return attempt();
    throw error;
  });
}
