// Why Akamai turns an activation down, and what to ask a person about that.

import { type Answers, type Question, StepAsks, StepCancelled, StepHadNoEffect } from '../../../core/repair/step.ts';
import { redact } from '../../../core/secrets/placeholder.ts';
import { count } from '../../../core/text/words.ts';
import { parseJson } from '../../../core/value/json.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import type { Answer } from '../../../http/exchange.ts';
import { describeProblem, slugOf } from '../api/errors.ts';
import { Refusal, type Validation } from '../api/schemas.ts';

const CONTACT: Question['fields'] = [{ name: 'contact', label: 'E-mail address to notify', isRequired: true }];

/** Driftline does not offer the reason NONE, which vouches for a peer review and tests. */
const COMPLIANCE: Question['fields'] = [
  {
    name: 'noncomplianceReason',
    label: 'Why the usual change process is skipped',
    options: ['EMERGENCY', 'NO_PRODUCTION_TRAFFIC', 'OTHER'],
    isRequired: true,
  },
  { name: 'otherNoncomplianceReason', label: 'The reason, if OTHER', isRequired: false },
  { name: 'ticketId', label: 'Ticket', isRequired: false },
];

/** In these an include's request is still on its way, whatever its flags say. */
const GOING_ON = /^(RECEIVED|RETRY_SUBMITTED|SUBMITTED_|VALIDATION_(IN_PROGRESS|PASSED))/;

/** Why an include's activation did not pass its validation, with the problem document that Akamai quotes in a text. */
export function refusalIn(validation: Validation = {}): { reason: string; body: unknown } | undefined {
  const { hasClientError, hasValidationError, hasSystemError, messageState = '', errorMessage = '' } = validation;
  const hasEnded = hasClientError || hasValidationError || hasSystemError || /CONFLICT|ABORT/.test(messageState);
  if (!hasEnded || GOING_ON.test(messageState)) return undefined;
  const body = parseJson(errorMessage.slice(errorMessage.indexOf('{'), errorMessage.lastIndexOf('}') + 1));
  const problem = Refusal.safeParse(body).data;
  const cause = hasValidationError
    ? 'it would make a property that uses it invalid'
    : (problem && describeProblem(problem)) || maskErrorText(messageState.replaceAll('_', ' ').toLowerCase());
  return {
    body,
    reason: `Akamai refused it${cause && ` (${cause})`}, so what was there stays. Control Center has the details.`,
  };
}

export function contactsFor({ contacts }: { contacts: string[] }, { contact }: Answers['fields']): string[] {
  if (contact) return [contact];
  if (contacts.length === 0)
    throw new StepAsks('Akamai needs an address to notify of the change.', { fields: CONTACT });
  return contacts;
}

/** For an activation, or a change to a bucket. */
export function requireNotStopped({ status }: { status: string }, what: string): void {
  if (status === 'ABORTED') throw new StepCancelled(`${what} was cancelled, so what was there stays.`);
  if (status === 'FAILED')
    throw new StepHadNoEffect(`${what} failed, so what was there stays. Control Center has the cause.`);
}

/** For a refusal that an answer from a person can lift. */
export function askIfNeeded(answer: Pick<Answer, 'body'>, acknowledged: readonly string[]): void {
  const slug = slugOf(answer);
  if (slug.endsWith('missing-compliance-record'))
    throw new StepAsks('This account needs a compliance record for production.', { fields: COMPLIANCE });
  if (slug.endsWith('bad-notifyemails'))
    throw new StepAsks('Akamai does not accept the address to notify.', { fields: CONTACT });
  const warnings = (Refusal.safeParse(answer.body).data?.warnings ?? []).flatMap(({ messageId, detail, title }) =>
    messageId && !acknowledged.includes(messageId) ? [{ id: messageId, text: maskWarning(detail ?? title ?? '') }] : [],
  );
  if (slug.endsWith('warnings-not-acknowledged') && warnings.length > 0)
    throw new StepAsks(`Akamai has ${count(warnings.length, 'warning')} about this version.`, { warnings });
}

/** A warning has to be read to be acknowledged, so only what is shaped like a key is left out. */
function maskWarning(text: string): string {
  return redact(text)
    .replace(/[\w+/=-]{20,}/g, (word) => (/\d/.test(word) ? '…' : word))
    .slice(0, 1000);
}
