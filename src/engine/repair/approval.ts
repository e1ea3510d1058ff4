// Where the configuration asks for it, a repair needs two people.

import { hasRole, type Identity } from '../../core/access.ts';
import type { Belonging } from '../../core/belonging/belonging.ts';
import { unique } from '../../core/collections.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { standingHash } from '../../core/diff/report-queries.ts';
import type { Repair } from '../../core/repair/repair.ts';
import { quoted } from '../../core/text/words.ts';
import { HOUR } from '../../core/time/clock.ts';
import { approvalLabelsAmong, type Policy } from '../access/policy.ts';
import type { Announcement } from '../notify/announce.ts';
import { pageOf, serviceOf } from '../notify/messages/wording.ts';
import { Refusal } from '../refusal.ts';

/** Nobody remembers why they asked after this long. */
const REQUEST_LASTS_MS = 4 * HOUR;

/** A shared resource needs it if any of its services does. */
export function needsApproval(report: ServiceReport, belonging: Belonging, policy: Policy): boolean {
  const affected = [report, ...belonging.servicesOf(report)];
  const all = affected.flatMap(({ labels = [], copyLabels = [] }) => [...labels, ...copyLabels]);
  return approvalLabelsAmong(policy, unique(all)).length > 0;
}

/** A token or an emergency session could be anyone's, including the requester's. */
export function requireSecondPerson({ request }: Repair, { person, credential }: Identity): void {
  if (credential?.kind !== 'session')
    throw new Refusal('forbidden', 'Only a person who signed in through the identity provider can approve a repair.');
  if (request?.person === undefined)
    throw new Refusal(
      'forbidden',
      'This was asked for with a token or an emergency session, which could be anyone. Ask for it in your own name, and have someone else approve it.',
    );
  if (request.person === person)
    throw new Refusal('forbidden', 'You asked for this repair, so someone else must approve it.');
}

/** Whether confirming a request makes this person the one who asks, where nobody can tell who did. */
export function takesRequestOver({ request }: Repair, { person }: Identity): boolean {
  return request?.person === undefined && person !== undefined;
}

/** One that stopped part way goes on under its first approval, but not for ever. */
export function requireApprovalStands({ approval, confirmedAt = 0 }: Repair, now: number): void {
  if (approval && now - confirmedAt > REQUEST_LASTS_MS)
    throw new Refusal(
      'conflict',
      `This repair was approved over ${REQUEST_LASTS_MS / HOUR} hours ago. Abandon it or roll it back, and ask again.`,
    );
}

export function requireMayOverride(identity: Identity, reason: string | undefined): void {
  if (!hasRole(identity, 'admin')) throw new Refusal('forbidden', 'Only an admin can go ahead without an approval.');
  if (!reason) throw new Refusal('invalid', 'Going ahead without an approval needs a reason.');
}

/** Why a request can no longer be approved, given its service's latest report. A failed read moves nothing. */
export function whyLapsed({ request }: Repair, report: ServiceReport | undefined, now: number): string | undefined {
  if (!request) return undefined;
  if (now - request.at > REQUEST_LASTS_MS) return `Nobody approved it within ${REQUEST_LASTS_MS / HOUR} hours.`;
  if (report?.resources.some(({ status }) => status === 'unknown')) return undefined;
  return report && standingHash(report) === request.standing
    ? undefined
    : 'The service changed after approval was asked for.';
}

/** A plan's title may quote a value, so its label stands for it. */
export function announcementOf(
  type: 'approval-requested' | 'approval-overridden',
  { id: repair, plan }: Repair,
  report: ServiceReport,
  { actor, reason }: { actor: string; reason?: string },
): Announcement {
  const what = type === 'approval-requested' ? 'asks for approval' : 'went ahead without an approval';
  return {
    type,
    title: `${report.name}: ${actor} ${what}`,
    lines: [`The repair is ${quoted(plan.label)}.`, ...(reason ? [`Reason: ${reason}`] : [])],
    page: `${pageOf(report)}?repair=${repair}`,
    service: serviceOf(report),
  };
}
