// How what belongs to a service bears on the service's verdicts. The fleet, the page and `check` all go by this.
import { z } from 'zod';
import { OpenChange, openChangesOf } from '../change/open-changes.ts';
import { ServiceRef, type ServiceReport } from '../diff/report.ts';
import { worstFirst } from '../diff/severity.ts';
import { HEALTHS, type Health, Verdicts, verdictsOf } from '../diff/verdict.ts';
import type { Episode } from '../episode/episode.ts';
import { count, quoted } from '../text/words.ts';

/** A shared resource, as far as it belongs to one service. Its problems are counted here, and not with the service's. */
export const SharedStatus = ServiceRef.extend({
  name: z.string(),
  kind: z.string(),
  verdicts: Verdicts,
  problemCount: z.number(),
  summary: z.string().optional(),
  /** The change that brought its worst problem. */
  change: OpenChange.omit({ subjects: true }).optional(),
});
export type SharedStatus = z.infer<typeof SharedStatus>;

export function sharedStatusOf(part: ServiceReport, episodes: readonly Episode[] = []): SharedStatus {
  const { provider, id, name, kind } = part;
  const { changes, problemCount, summary } = openChangesOf(part, episodes);
  const change = SharedStatus.shape.change.parse(changes[0]);
  return { provider, id, name, kind, verdicts: verdictsOf(part), problemCount, summary, change };
}

export function needsAttention({ verdicts, change }: Pick<SharedStatus, 'verdicts' | 'change'>): boolean {
  return verdicts.health !== 'in-sync' || change !== undefined;
}

/** Problems that nobody holds, then what is unknown, then what is held. */
export function mostPressingFirst(a: SharedStatus, b: SharedStatus): number {
  const rank = ({ change, verdicts }: SharedStatus): number =>
    change && !change.isHeld ? 0 : verdicts.health === 'unknown' ? 1 : change ? 2 : 3;
  const none = { severity: 'info' } as const;
  return rank(a) - rank(b) || worstFirst(a.change ?? none, b.change ?? none) || a.name.localeCompare(b.name);
}

/** Whether a shared resource's change is to be told before the service's own worst. */
export function outranks(shared: SharedStatus['change'], own: SharedStatus['change']): boolean {
  if (!shared || !own) return shared !== undefined;
  return shared.isHeld === own.isHeld ? worstFirst(shared, own) < 0 : own.isHeld;
}

/** Only the service itself can say that it is down, and whether it is serving. */
export function withShared(own: Verdicts, shared: readonly Verdicts[]): Verdicts {
  const all = [own, ...shared];
  const lent = ({ health, matchesState }: Verdicts): Health =>
    health !== 'down' ? health : matchesState === 'no' ? 'drifted' : 'flagged';
  const healths = new Set([own.health, ...shared.map(lent)]);
  return {
    serving: own.serving,
    matchesState: (['no', 'unknown'] as const).find((bad) => all.some((one) => one.matchesState === bad)) ?? 'yes',
    health: HEALTHS.find((health) => healths.has(health)) ?? own.health,
  };
}

const MOST_NAMED = 50;

/** Such as "2 services: api, shop". */
export function namesOfServices(services: readonly { name: string }[]): string {
  const names = services.slice(0, MOST_NAMED).map(({ name }) => name);
  const rest = services.length - names.length;
  return `${count(services.length, 'service')}: ${names.join(', ')}${rest > 0 ? `, and ${rest} more` : ''}`;
}

/** Such as `WAF policy “prod”`. */
export function titleOfShared({ kind, name }: Pick<ServiceReport, 'kind' | 'name'>): string {
  return `${kind} ${quoted(name)}`;
}
