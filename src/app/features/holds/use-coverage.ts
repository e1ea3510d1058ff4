import { useQueries } from '@tanstack/react-query';
import { ServiceView } from '../../../api/views.ts';
import type { Labelling } from '../../../core/diff/report.ts';
import { worstFirst } from '../../../core/diff/severity.ts';
import type { Episode } from '../../../core/episode/episode.ts';
import { covers, type NamedService, namesService } from '../../../core/episode/holding.ts';
import { isUnder } from '../../../core/value/glob.ts';
import type { Path } from '../../../core/value/value.ts';
import { get } from '../../lib/api.ts';
import { useEveryRow } from '../../lib/queries.ts';
import { servicePath } from './api.ts';

/** Each costs a request. */
const MOST_SERVICES = 20;

export interface Coverage {
  /** The services that it names. */
  named: Labelling[];
  covered: { service: NamedService; episode: Episode }[];
  criticalCount: number;
  /** Services with open problems that are not counted above: too many, or not readable. */
  uncountedServices: number;
  isLoading: boolean;
}

export function useCoverage(glob: string, path: Path): Coverage {
  const scope = { service: glob, path };
  const rows = useEveryRow();
  const named = rows?.filter((row) => namesService(scope, row)) ?? [];
  const troubled = named.filter(({ problemCount, heldCount }) => problemCount + heldCount > 0);
  const reads = useQueries({
    queries: troubled.slice(0, MOST_SERVICES).map((row) => ({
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
    named,
    covered: covered.toSorted((a, b) => worstFirst(a.episode, b.episode)),
    criticalCount: matching.length - covered.length,
    uncountedServices: troubled.length - views.length,
    isLoading: !rows || reads.some(({ isPending }) => isPending),
  };
}
