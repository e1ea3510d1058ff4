// How much of the edge is watched. The fleet and `driftline check` both give this one figure.
import { z } from 'zod';
import { groupBy } from './collections.ts';
import { count } from './text/words.ts';

/** How a resource is watched, or why it is not. */
export const STANDINGS = [
  'direct',
  'reported',
  'unread',
  'not-compared',
  'no-plan',
  'old-plan',
  'other-cdn',
  'filtered',
] as const;
export type Standing = (typeof STANDINGS)[number];

const TypeCount = z.object({ type: z.string(), count: z.number() });
export type TypeCount = z.infer<typeof TypeCount>;

export const Coverage = z.object({
  /** The resources in state that are of a CDN, or of a type that the configuration names. The next three add up to it. */
  total: z.number(),
  direct: z.number(),
  reported: z.number(),
  notWatched: z.number(),
  groups: z.array(
    z.object({
      standing: z.enum(STANDINGS),
      label: z.string(),
      count: z.number(),
      types: z.array(TypeCount),
      /** What would have these watched. */
      advice: z.string().optional(),
    }),
  ),
  /** Outside the figure: other providers' resources, and states of which nothing is known. */
  otherTypes: z.array(TypeCount),
  unreadStates: z.number(),
});
export type Coverage = z.infer<typeof Coverage>;

export interface Counted extends TypeCount {
  /** Absent for another provider's resource. */
  standing?: Standing;
}

const WORDS: Record<Standing, { label: string; advice?: string }> = {
  direct: { label: 'Read directly' },
  reported: { label: 'Reported by a plan' },
  unread: {
    label: 'Not watched, as they could not be read',
    advice: 'Each resource says why, and names any permission that it needs. `driftline doctor` tries the credentials.',
  },
  'not-compared': { label: 'Not watched, as they cannot be compared', advice: 'Each resource says why.' },
  'no-plan': {
    label: 'Not watched, as no plan vouches for them',
    advice: 'Driftline does not read these types. Give it a plan every day, as with `driftline push --refreshed`.',
  },
  'old-plan': {
    label: 'Not watched, as the plan is too old or did not refresh them',
    advice: 'Give Driftline a new plan of the whole state, as with `driftline push --refreshed`.',
  },
  'other-cdn': {
    label: 'Not watched, as they are of another CDN',
    advice: 'Name these types under `plans.types` in the configuration, and give Driftline a plan every day.',
  },
  filtered: { label: 'Left out by the filters', advice: 'Run it without --provider and --service.' },
};

export const OTHER_TYPES = {
  label: 'Other providers, outside the figure',
  advice: 'Plans report on those that `plans.types` names in the configuration.',
};

export function sumUp(counted: readonly Counted[], unreadStates: number): Coverage {
  const byStanding = groupBy(counted, ({ standing = '' }) => standing);
  const groups = STANDINGS.flatMap((standing) => {
    const types = byType(byStanding.get(standing) ?? []);
    return types.length > 0 ? [{ standing, ...WORDS[standing], count: sumOf(types), types }] : [];
  });
  const [total, direct, reported] = [sumOf(groups), sumOf(byStanding.get('direct')), sumOf(byStanding.get('reported'))];
  const otherTypes = byType(byStanding.get('') ?? []);
  return { total, direct, reported, notWatched: total - direct - reported, groups, otherTypes, unreadStates };
}

/** Rounded down, so that 100 means all. */
export function percentWatched({ total, notWatched }: Coverage): number {
  return total === 0 ? 0 : Math.floor((100 * (total - notWatched)) / total);
}

/** Such as "26 of 28 resources watched (92%): 24 read directly, 2 reported by a plan, 2 not watched". */
export function coverageInWords(coverage: Coverage): string {
  const { total, direct, reported, notWatched, unreadStates } = coverage;
  const figure = `${direct + reported} of ${count(total, 'resource')} watched (${percentWatched(coverage)}%)`;
  const beyond = unreadStates > 0 ? `, without ${count(unreadStates, 'state')} that could not be read` : '';
  return `${figure}: ${direct} read directly, ${reported} reported by a plan, ${notWatched} not watched${beyond}`;
}

export function sumOf(counts: readonly { count: number }[] = []): number {
  return counts.reduce((sum, one) => sum + one.count, 0);
}

function byType(counted: readonly Counted[]): TypeCount[] {
  return [...groupBy(counted, ({ type }) => type)]
    .map(([type, alike]) => ({ type, count: sumOf(alike) }))
    .sort((a, b) => a.type.localeCompare(b.type));
}
