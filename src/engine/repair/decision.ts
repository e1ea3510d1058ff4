// What can be said of a confirmation or an approval before anything is read.

import type { z } from 'zod';
import type { ConfirmRequest } from '../../api/requests.ts';
import type { Identity } from '../../core/access.ts';
import { isHalted, isUnstarted, type Repair, stepsDone } from '../../core/repair/repair.ts';
import { type Answers, NO_ANSWERS } from '../../core/repair/step.ts';
import { own } from '../../core/value/json.ts';
import { Refusal } from '../refusal.ts';
import { requireMayOverride, requireSecondPerson, takesRequestOver } from './approval.ts';

export type Confirmation = z.output<typeof ConfirmRequest>;

export interface Decision {
  /** Continuing a repair that stopped part way is a `confirm` too. */
  act: 'confirm' | 'approve';
  confirmation: Confirmation;
  identity: Identity;
}

export function isWaitingForPerson(repair: Repair): boolean {
  return isUnstarted(repair) || isHalted(repair);
}

/** False for a request that came twice, or late. It then does nothing. */
export function isCalledFor(repair: Repair, { act, confirmation, identity }: Decision): boolean {
  const { status, fingerprint } = repair;
  if (confirmation.fingerprint !== fingerprint)
    throw new Refusal('conflict', 'The confirmation is for other steps than this repair has.');
  if (status === 'cancelled' || status === 'abandoned')
    throw new Refusal('conflict', `This repair was ${status}. Prepare it again.`);
  if (act === 'approve' && status === 'prepared')
    throw new Refusal('conflict', 'Nobody has asked for this repair yet.');
  if (act === 'approve') return status === 'requested';
  if (status === 'requested') return confirmation.overrideApproval === true || takesRequestOver(repair, identity);
  return isWaitingForPerson(repair) && stepsDone(repair) === confirmation.stepsDone;
}

export function requireComplete(repair: Repair, { act, confirmation, identity }: Decision): void {
  const { typedName, answers, overrideApproval, reason } = confirmation;
  if (repair.blocker) throw new Refusal('forbidden', repair.blocker);
  if (act === 'approve') requireSecondPerson(repair, identity);
  else if (overrideApproval) requireMayOverride(identity, reason);
  if (isUnstarted(repair) && repair.plan.needsTypedName && typedName !== repair.service.name)
    throw new Refusal('invalid', "This repair needs the service's name typed exactly.");
  requireAnswered(repair, answers);
}

function requireAnswered({ question }: Repair, { acknowledged, fields }: Answers = NO_ANSWERS): void {
  if (question?.warnings.some(({ id }) => !acknowledged.includes(id)))
    throw new Refusal('invalid', 'Each warning must be acknowledged.');
  for (const { name, label, options, isRequired } of question?.fields ?? []) {
    const given = own(fields, name);
    if (given ? options && !options.includes(given) : isRequired)
      throw new Refusal('invalid', `${label} needs ${options ? 'one of its choices' : 'a value'}.`);
  }
}

/** Only what was asked counts, so that nobody can acknowledge a warning before it has been shown. */
export function withAnswers({ question, answers = NO_ANSWERS }: Repair, { fields }: Answers = NO_ANSWERS): Answers {
  const given = (question?.fields ?? []).flatMap(({ name }) => (own(fields, name) ? [[name, fields[name]]] : []));
  return {
    acknowledged: [...answers.acknowledged, ...(question?.warnings ?? []).map(({ id }) => id)],
    fields: { ...answers.fields, ...Object.fromEntries(given) },
  };
}

/** For the audit log. */
export function acknowledgements({ question }: Repair): string {
  return (question?.warnings ?? []).map(({ text }) => `. Acknowledged: ${text}`).join('');
}
