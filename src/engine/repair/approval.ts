// Where the configuration asks for it, a repair needs two people.

import { hasRole, type Identity } from '../../core/access.ts';
import { HOUR } from '../../core/clock.ts';
import { matchesAny } from '../../core/glob.ts';
import type { Repair } from '../../core/repair.ts';
import { type ServiceReport, standingHash } from '../../core/report.ts';
import { quoted } from '../../core/words.ts';
import type { Announcement } from '../notify/announce.ts';
import type { Policy } from '../policy.ts';
import { Refusal } from '../refusal.ts';

/** Nobody remembers why they asked after this long. */
const REQUEST_LASTS_MS = 4 * HOUR;

export function needsApproval({ labels = [] }: ServiceReport, { approvalLabels = [] }: Policy): boolean {
  return matchesAny(approvalLabels, ...labels);
}

/** A token or an emergency session could be anyone's, including the requester's. */
export function requireSecondPerson({ request }: Repair, { person, credential }: Identity): void {
  if (credential?.kind !== 'session')
    throw new Refusal('forbidden', 'Only a person who signed in through the identity provider can approve a repair.');
  if (request?.person === undefined)
    throw new Refusal(
      'forbidden',
      'Nobody can tell who asked for this repair, so nobody can be the second person. Prepare it again, or have an admin override the approval.',
    );
  if (request.person === person)
    throw new Refusal('forbidden', 'You asked for this repair, so someone else must approve it.');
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
  { provider, id, name, labels = [] }: ServiceReport,
  { actor, reason }: { actor: string; reason?: string },
): Announcement {
  const what = type === 'approval-requested' ? 'asks for approval' : 'went ahead without an approval';
  return {
    type,
    title: `${name}: ${actor} ${what}`,
    lines: [`The repair is ${quoted(plan.label)}.`, ...(reason ? [`Reason: ${reason}`] : [])],
    page: `/services/${provider}/${encodeURIComponent(id)}?repair=${repair}`,
    service: { provider, id, name, labels },
  };
}
