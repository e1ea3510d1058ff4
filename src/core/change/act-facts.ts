// What is said of an act: who did it, what it changed, and what has become of that.
import { z } from 'zod';
import { groupBy, unique } from '../collections.ts';
import type { Difference } from '../diff/difference.ts';
import type { ServiceReport } from '../diff/report.ts';
import { Severity } from '../diff/severity.ts';
import { withSides } from '../episode/changes.ts';
import { authorOf, type Episode, Outcome } from '../episode/episode.ts';
import type { ResourceChange } from '../episode/event.ts';
import { type Repair, RepairStatus } from '../repair/repair.ts';
import { firstAndOthers } from '../text/words.ts';
import { canonicalJson, contentHash } from '../value/json.ts';
import { PathIndex } from '../value/path-index.ts';
import type { Act } from './acts.ts';
import { problemsOfEpisodes } from './problems.ts';
import { summaryOf, summaryOfChanges } from './summary.ts';

/** The first four are open, and the most pressing comes first. */
export const ActStatus = z.enum(['open', 'absorbed', 'provisional', 'held', ...Outcome.options]);
export type ActStatus = z.infer<typeof ActStatus>;

export const ActFacts = z.object({
  /** Absent when it is not known. It is never guessed. */
  by: z.string().optional(),
  version: z.string().optional(),
  /** What its author wrote on the version, or gave as a repair's reason. */
  note: z.string().optional(),
  summary: z.string(),
  /** Of the problems that it brought. Both are absent if it is not known to have brought any. */
  severity: Severity.optional(),
  status: ActStatus.optional(),
  repair: z.object({ id: z.string(), status: RepairStatus }).optional(),
  /** Drift that was there at the service's first scan, and so may be of any age. */
  wasAlreadyThere: z.boolean().optional(),
});
export type ActFacts = z.infer<typeof ActFacts>;

export function factsOf(act: Act, service: ServiceReport, now: number): ActFacts {
  const { kind, events, repair } = act;
  // That an apply's own differences were applied is no news.
  const episodes = act.episodes.filter(({ outcome }) => kind !== 'apply' || outcome !== 'applied');
  const problems = summaryOf(problemsOfEpisodes(episodes, service));
  const hasFinding = kind !== 'refresh' && episodes.some(({ problem }) => problem.type === 'finding');
  const said = hasFinding ? problems : summaryOfChanges(changesOf(act, service), service);
  const recorded = firstAndOthers(unique([...events, ...act.stateEvents].map(({ summary }) => summary)), 'edit');
  const statuses = new Set(episodes.map((episode) => statusOf(episode, now)));
  return {
    by: authorOfAct(act),
    version: events.findLast(({ version }) => version)?.version,
    note: repair ? repair.reason : events.findLast(({ note }) => note)?.note,
    summary: repair?.plan.title ?? (events.some(({ isPartial }) => isPartial) ? undefined : said?.summary) ?? recorded,
    severity: problems?.severity,
    status: ActStatus.options.find((status) => statuses.has(status)),
    repair: repair && { id: repair.id, status: repair.status },
    wasAlreadyThere: (kind === 'drift' && episodes.every((one) => one.cameBetween?.from === undefined)) || undefined,
  };
}

function statusOf({ outcome, hold, absorbedAt, provisionalUntil = 0 }: Episode, now: number): ActStatus {
  if (outcome) return outcome;
  if (hold) return 'held';
  if (absorbedAt !== undefined) return 'absorbed';
  return provisionalUntil > now ? 'provisional' : 'open';
}

export function authorOfAct({ kind, repair, events, episodes }: Act): string | undefined {
  if (repair || kind === 'refresh') return repair?.confirmedBy;
  const authors = unique(episodes.map(authorOf));
  return events.findLast(({ by }) => by)?.by ?? (authors.length === 1 ? authors[0] : undefined);
}

/** Whether `changesOf` sets live against state, because no record says what was there before. */
export function isAgainstState({ repair, events, stateEvents }: Act): boolean {
  return !repair && [...events, ...stateEvents].every(({ changes }) => !changes);
}

export function changesOf(act: Act, service: ServiceReport): ResourceChange[] {
  if (isAgainstState(act)) return byResource(act.episodes.flatMap(differenceIn));
  if (act.repair?.plan.changes.length) return plannedIn(act.repair, service);
  const live = act.events.flatMap(({ changes = [] }) => changes);
  const said = new Map(byResource(live).map(({ resource, differences }) => [resource, new PathIndex(differences)]));
  const isSaid = (resource: string, { path }: Difference): boolean =>
    Boolean(said.get(resource)?.overlapping(path).length);
  const rest = act.stateEvents
    .flatMap(({ changes = [] }) => changes)
    .map((change) => ({ ...change, differences: change.differences.filter((one) => !isSaid(change.resource, one)) }));
  return byResource([...live, ...rest]);
}

/** Equal for one person's same edit, whichever service it was made to. Undefined unless both are known. */
export function samenessOf(act: Act, service: ServiceReport): string | undefined {
  const by = authorOfAct(act);
  if (by === undefined) return undefined;
  const edits = changesOf(act, service).flatMap(({ resource, differences }) =>
    differences.map(({ path, kind, state, live }) =>
      canonicalJson([resource.replace(service.id, ''), path, kind, state, live]),
    ),
  );
  if (edits.length === 0 && act.kind !== 'deactivation') return undefined;
  // Writes whose values are not known may be all that tells two edits apart.
  const written = act.events
    .filter(({ kind }) => kind === 'edit')
    .map(({ resource }) => resource?.replace(service.id, ''));
  return contentHash([service.provider, act.kind, by, act.repair?.status, edits.sort(), unique(written).sort()]);
}

function differenceIn({ resource, address, problem }: Episode): ResourceChange[] {
  if (problem.type === 'finding') return [];
  const { type: _, ...difference } = problem;
  return [{ resource, address, differences: [difference] }];
}

function plannedIn({ plan }: Repair, { id, resources }: ServiceReport): ResourceChange[] {
  const own = resources.find((resource) => resource.id === id)?.key ?? id;
  const addresses = new Map(resources.map(({ key, address }) => [key, address]));
  return byResource(
    plan.changes.map(({ resource = own, path, from, to }) => ({
      resource,
      address: addresses.get(resource) ?? resource,
      differences: [withSides({ path, kind: 'changed', severity: 'info' }, from, to)],
    })),
  );
}

function byResource(changes: readonly ResourceChange[]): ResourceChange[] {
  return [...groupBy(changes, ({ resource }) => resource)].flatMap(([resource, parts]) => {
    const differences = parts.flatMap((part) => part.differences);
    const [{ address = '', container } = {}] = parts;
    return differences.length > 0 ? [{ resource, address, ...(container && { container }), differences }] : [];
  });
}
