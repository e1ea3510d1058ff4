import { useQueries } from '@tanstack/react-query';
import { ServiceView } from '../../../api/views.ts';
import type { Labelling } from '../../../core/diff/report.ts';
import { worstFirst } from '../../../core/diff/severity.ts';
import type { Episode } from '../../../core/episode/episode.ts';
import { covers, type NamedService } from '../../../core/episode/holding.ts';
import { isUnder } from '../../../core/value/glob.ts';
import type { Path } from '../../../core/value/value.ts';
import { get } from '../../lib/api.ts';
import { useFleetPage } from '../../lib/queries.ts';
import { servicePath } from './api.ts';

/** Each costs a request. */
const MOST_SERVICES = 20;

export interface Coverage {
  /** The services that it names. */
  named: Labelling[];
  /** `named` has only the first of many. */
  serviceCount: number;
  covered: { service: NamedService; episode: Episode }[];
  criticalCount: number;
  /** Services with open problems that are not counted above: too many, or not readable. */
  uncountedServices: number;
  isLoading: boolean;
}

export function useCoverage(glob: string, path: Path): Coverage {
  const scope = { service: glob, path };
  const named = useFleetPage({ named: glob, limit: MOST_SERVICES });
  const troubled = useFleetPage({ named: glob, has: 'problem', limit: MOST_SERVICES });
  const reads = useQueries({
    queries: (troubled.data?.services ?? []).map((row) => ({
      queryKey: ['coverage', row.provider, row.id],
      queryFn: () => get(`${servicePath(row)}?hours=1`, ServiceView),
      refetchInterval: false as const,
    })),
  });
  const views = reads.flatMap(({ data }) => data ?? []);
  const matching = views.flatMap(({ report, episodes }) =>
    episodes
      .filter(({ endedAt, problem }) => endedAt === undefined && isUnder(problem.path, path))
      .map((episode) => ({ service: report, episode })),
  );
  const covered = matching.filter(({ service, episode }) => covers(scope, service, episode));
  return {
    named: named.data?.services ?? [],
    serviceCount: named.data?.found ?? 0,
    covered: covered.toSorted((a, b) => worstFirst(a.episode, b.episode)),
    criticalCount: matching.length - covered.length,
    uncountedServices: (troubled.data?.found ?? 0) - views.length,
    isLoading:
      [named, troubled].some(({ data, isBehind }) => !data || isBehind) || reads.some(({ isPending }) => isPending),
  };
}
