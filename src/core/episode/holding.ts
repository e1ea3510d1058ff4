// What a hold covers.
import { memberPaths } from '../diff/difference.ts';
import { breaksBehind, subjectAt } from '../diff/hostnames.ts';
import { type Break, type ServiceRef, serviceKey } from '../diff/report.ts';
import { isUnder, matchesAny } from '../value/glob.ts';
import type { Episode } from './episode.ts';
import type { Hold } from './hold.ts';

type Scope = Pick<Hold, 'service' | 'path' | 'subject' | 'behind' | 'isShortOfOutage' | 'pins'>;
export type NamedService = ServiceRef & { name: string };

export function namesService({ service: glob, pins }: Scope, service: NamedService): boolean {
  const key = serviceKey(service);
  return pins ? pins.some((pin) => pin.service === key) : matchesAny([glob], key, service.id, service.name);
}

export function covers(hold: Scope, service: NamedService, { subject, problem, endedAt }: Episode): boolean {
  if (endedAt !== undefined || !namesService(hold, service)) return false;
  if (breaksBehind(problem)?.every((place) => namesPlace(hold, place))) return true;
  // A hold placed for a hotfix must not silence a later outage.
  if (problem.severity === 'critical' && (hold.subject === undefined || hold.isShortOfOutage)) return false;
  if (hold.pins) return hold.pins.some((pin) => pin.subject === subject);
  const paths = [problem.path, ...(problem.type === 'difference' ? memberPaths(problem) : [])];
  if (hold.subject === undefined) return paths.some((path) => isUnder(path, hold.path));
  return hold.subject === subject || (hold.behind?.includes(subject) ?? false);
}

/** Whoever holds the very place that takes a hostname off means that. A hold on everything names no place. */
function namesPlace({ subject, path, pins }: Scope, place: Break): boolean {
  if (pins && !pins.some((pin) => pin.subject === subjectAt(place))) return false;
  if (subject !== undefined) return subject === subjectAt(place);
  return path.length > 0 && path[0] === place.path[0] && isUnder(place.path, path);
}
