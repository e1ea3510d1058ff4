import type { z } from 'zod';
import { type Answer, isSuccess } from './exchange.ts';
import { parseAnswer } from './parse-answer.ts';
import { Absent, Refusal } from './refusal.ts';

/** How one CDN words its errors, and what to tell the person who meets them. */
export interface ErrorRules {
  label: string;
  /** Undefined for a body that is not one of this API's errors. `text` must be safe to show. */
  problemIn(answer: Answer): { code: string; text: string } | undefined;
  /** The codes with which a 404 means that the object does not exist. */
  absent: RegExp;
  /** The message for a 401. */
  unauthorized: string;
  /** For a 403: who may not, and what to check. `except` has the codes that are not about permissions. */
  forbidden: { who: string; advice: string; except?: RegExp };
  /** The message for a cause that the status hides. */
  causeOf?(answer: Answer): string | undefined;
  /** The next step after any other of its errors. */
  advice: string;
  /** The setting to check when something else answered. */
  address: string;
}

/** A CDN's answers, read by its rules. `what` completes "… refused to". */
export interface Answers {
  label: string;
  /** Only the API's own 404 is trusted. A proxy's page, a 403 or an unknown account proves nothing. */
  isAbsent(answer: Answer): boolean;
  refusal(answer: Answer, what: string): Refusal;
  /** The parsed body of a success. Throws `Absent`, another `Refusal` or `NotUnderstood`. */
  bodyOf<T>(answer: Answer, schema: z.ZodType<T>, what: string): T;
  /** As `bodyOf`, with undefined for what is absent. */
  bodyIfFound<T>(answer: Answer, schema: z.ZodType<T>, what: string): T | undefined;
}

export function answersBy(rules: ErrorRules): Answers {
  const isAbsent: Answers['isAbsent'] = (answer) => {
    const problem = answer.status === 404 ? rules.problemIn(answer) : undefined;
    return problem !== undefined && rules.absent.test(problem.code);
  };
  const refusal: Answers['refusal'] = (answer, what) =>
    new (isAbsent(answer) ? Absent : Refusal)(messageFor(rules, answer, what), answer.status);
  const bodyOf: Answers['bodyOf'] = (answer, schema, what) => {
    if (!isSuccess(answer)) throw refusal(answer, what);
    return parseAnswer(rules.label, answer, schema, what);
  };
  const bodyIfFound: Answers['bodyIfFound'] = (answer, schema, what) =>
    isAbsent(answer) ? undefined : bodyOf(answer, schema, what);
  return { label: rules.label, isAbsent, refusal, bodyOf, bodyIfFound };
}

function messageFor(rules: ErrorRules, answer: Answer, what: string): string {
  const { label, forbidden } = rules;
  const { status } = answer;
  if (status === 401) return rules.unauthorized;
  const cause = rules.causeOf?.(answer);
  if (cause) return cause;
  const problem = rules.problemIn(answer);
  if (status === 403 && !forbidden.except?.test(problem?.code ?? ''))
    return `${forbidden.who} may not ${what} (HTTP 403). ${forbidden.advice}`;
  return problem
    ? `${label} refused to ${what} (HTTP ${status}: ${problem.text}). ${rules.advice}`
    : `The request to ${what} got HTTP ${status}, and no error that ${label}'s API is known to give. Check ${rules.address} and any proxy on the way.`;
}
