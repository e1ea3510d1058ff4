// What a hold covers.
import { memberPaths } from '../diff/difference.ts';
import { breaksBehind, subjectAt } from '../diff/hostnames.ts';
import { serviceKey } from '../diff/keys.ts';
import type { Break, ServiceRef } from '../diff/report.ts';
import { isUnder, matchesAny } from '../value/glob.ts';
import type { Episode } from './episode.ts';
import type { Hold } from './hold.ts';

type Scope = Pick<Hold, 'service' | 'path' | 'subject' | 'others' | 'outages' | 'behind' | 'isShortOfOutage' | 'pins'>;
export type NamedService = ServiceRef & { name: string };

export function namesService({ service: glob, pins }: Scope, service: NamedService): boolean {
  const key = serviceKey(service);
  return pins ? pins.some((pin) => pin.service === key) : matchesAny([glob], key, service.id, service.name);
}

export function covers(hold: Scope, service: NamedService, { subject, problem, endedAt }: Episode): boolean {
  if (endedAt !== undefined || !namesService(hold, service)) return false;
  if (breaksBehind(problem)?.every((place) => namesPlace(hold, place))) return true;
  // A hold placed for a hotfix must not silence a later outage.
  if (problem.severity === 'critical' && !mayCoverOutage(hold, subject)) return false;
  if (hold.pins) return lists(hold.pins, subject);
  const paths = [problem.path, ...(problem.type === 'difference' ? memberPaths(problem) : [])];
  if (hold.subject === undefined) return paths.some((path) => isUnder(path, hold.path));
  return isPlacedOn(hold, subject) || lists(hold.behind, subject);
}

function mayCoverOutage(hold: Scope, subject: string): boolean {
  return hold.outages ? lists(hold.outages, subject) : hold.subject !== undefined && !hold.isShortOfOutage;
}

function isPlacedOn(hold: Scope, subject: string): boolean {
  return hold.subject === subject || lists(hold.others, subject);
}

/** Whoever holds the very place that takes a hostname off means that. A hold on everything names no place. */
function namesPlace(hold: Scope, place: Break): boolean {
  const { subject, path, pins } = hold;
  if (pins && !lists(pins, subjectAt(place))) return false;
  if (subject !== undefined) return isPlacedOn(hold, subjectAt(place));
  return path.length > 0 && path[0] === place.path[0] && isUnder(place.path, path);
}

type Subjects = readonly (string | { subject: string })[];

const indexes = new WeakMap<Subjects, Set<string>>();

/** A hold can list thousands of subjects, and is asked about each of them. */
function lists(subjects: Subjects | undefined, subject: string): boolean {
  if (!subjects) return false;
  const index = indexes.get(subjects) ?? new Set(subjects.map((one) => (typeof one === 'string' ? one : one.subject)));
  indexes.set(subjects, index);
  return index.has(subject);
}
