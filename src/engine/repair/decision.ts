// What can be said of a confirmation or an approval before anything is read.

import type { z } from 'zod';
import type { ConfirmRequest } from '../../api/requests.ts';
import type { Identity } from '../../core/access.ts';
import { isHalted, isUnstarted, type Repair, stepsDone } from '../../core/repair/repair.ts';
import { Refusal } from '../refusal.ts';
import { requireMayOverride, requireSecondPerson, takesRequestOver } from './approval.ts';
import { requireAnswered } from './questions.ts';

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
