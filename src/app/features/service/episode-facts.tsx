import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import { authorOf, type Cause, type Episode, standingOf } from '../../../core/episode/episode.ts';
import { isPageWaiting } from '../../../core/episode/page-wait.ts';
import { Ago } from '../../components/ago.tsx';
import { Badge } from '../../components/badge.tsx';
import { StandingLabel } from '../../components/standing.tsx';
import { formatClock } from '../../lib/format.ts';
import { useTimeZone } from '../../lib/preferences.ts';
import { versionBehind } from './timeline/episode-words.ts';

export function isProvisional({ provisionalUntil = 0 }: Episode, now: number): boolean {
  return provisionalUntil > now;
}

interface Props {
  episode: Episode | undefined;
  now: number;
  /** Ends the last line. */
  children?: ReactNode;
}

/** Whether it is news, who did it, and when it was seen. Its parent is a flex row that wraps. */
export function EpisodeFacts({ episode, now, children }: Props): ReactNode {
  useTimeZone();
  if (!episode) return null;
  const { openedAt, lastSeenAt, provisionalUntil = 0, pageAt = 0, regressedFrom, cause, problem } = episode;
  const happenedAt = cause?.at ?? (problem.type === 'finding' ? problem.since : undefined);
  return (
    <>
      <StandingLabel standing={standingOf(episode, now)} />
      {isProvisional(episode, now) && (
        <Badge>
          <Clock />
          Provisional until {formatClock(provisionalUntil)}
        </Badge>
      )}
      {isPageWaiting(episode, now) && (
        <Badge>
          <Clock />
          An apply may be under way: alerts wait until {formatClock(pageAt)}
        </Badge>
      )}
      <Authorship by={authorOf(episode)} version={versionBehind(episode)} at={happenedAt} />
      <span className="basis-full">
        First seen <Ago at={openedAt} /> · last seen <Ago at={lastSeenAt} />
        {regressedFrom !== undefined && (
          <>
            {' '}
            · last put right <Ago at={regressedFrom} />
          </>
        )}
        {children && <> · {children}</>}
      </span>
    </>
  );
}

/** Such as "by Dana in v12, 14 min ago". */
export function Authorship({ by, version, at }: Partial<Cause>): ReactNode {
  return (
    <span className="wrap-anywhere min-w-0">
      {by ? (
        <>
          by <span className="font-medium text-ink">{by}</span>
        </>
      ) : (
        'Author unknown'
      )}
      {version && `${by ? '' : ','} in ${version}`}
      {at !== undefined && (
        <>
          , <Ago at={at} />
        </>
      )}
    </span>
  );
}
