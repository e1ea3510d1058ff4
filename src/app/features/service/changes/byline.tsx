import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import type { OpenProblem } from '../../../../core/change/problems.ts';
import { type Cause, type Episode, standingOf } from '../../../../core/episode/episode.ts';
import { isPageWaiting } from '../../../../core/episode/page-wait.ts';
import { MINUTE } from '../../../../core/time/clock.ts';
import { Ago } from '../../../components/ago.tsx';
import { Badge } from '../../../components/badge.tsx';
import { Visible } from '../../../components/diff/pieces.tsx';
import { StandingLabel } from '../../../components/standing.tsx';
import { Term } from '../../../components/term.tsx';
import { formatClock } from '../../../lib/format.ts';

/** Within this, when it was first seen says no more than when it was made. */
const SEEN_AT_ONCE_MS = 2 * MINUTE;

interface Props {
  change: OpenChange;
  problems: readonly OpenProblem[];
  now: number;
}

/** Who, which version, when and why. */
export function Byline({ change: { cause, firstSeenAt, isNobodysDoing }, problems, now }: Props): ReactNode {
  const episodes = problems.flatMap(({ episode }) => episode ?? []);
  const regressedFrom = latest(episodes, (episode) => episode.regressedFrom);
  const waitsUntil = latest(episodes, (episode) => alertsWaitUntil(episode, now));
  return (
    <>
      <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted">
        {!isNobodysDoing && <Authorship {...cause} />}
        {firstSeenAt !== undefined && (
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs">
            <StandingLabel standing={standingOf({ regressedFrom, openedAt: firstSeenAt }, now)} />
            {(!cause || Math.abs(firstSeenAt - cause.at) > SEEN_AT_ONCE_MS) && (
              <span>
                first seen <Ago at={firstSeenAt} />
              </span>
            )}
            {regressedFrom !== undefined && (
              <span>
                last put right <Ago at={regressedFrom} />
              </span>
            )}
          </span>
        )}
      </p>
      {cause?.note && (
        <blockquote className="wrap-anywhere max-w-4xl border-line-strong border-l-2 pl-2.5 text-ink">
          “<Visible text={cause.note} />”
        </blockquote>
      )}
      {waitsUntil !== undefined && (
        <p className="flex flex-wrap items-center gap-x-2 text-muted">
          <Badge>
            <Clock />
            <Term name="provisional" />
          </Badge>
          Alerts for what it may explain wait until {formatClock(waitsUntil)}. If state follows by then, that was no
          drift.
        </p>
      )}
    </>
  );
}

function alertsWaitUntil(episode: Episode, now: number): number | undefined {
  if (isPageWaiting(episode, now)) return episode.pageAt;
  return (episode.provisionalUntil ?? 0) > now ? episode.provisionalUntil : undefined;
}

function latest(episodes: readonly Episode[], instantOf: (one: Episode) => number | undefined): number | undefined {
  const instants = episodes.flatMap((episode) => instantOf(episode) ?? []);
  return instants.length > 0 ? instants.reduce((a, b) => Math.max(a, b)) : undefined;
}

/** Such as "Changed by Dana in v12, 14 min ago". */
export function Authorship({ by, version, at }: Partial<Cause>): ReactNode {
  return (
    <span className="wrap-anywhere min-w-0">
      {by ? (
        <>
          Changed by <span className="font-semibold text-ink">{by}</span>
        </>
      ) : (
        'Author unknown'
      )}
      {version && (
        <>
          {by ? ' in ' : ', in '}
          <span className="font-semibold text-ink">{version}</span>
        </>
      )}
      {at !== undefined && (
        <>
          , <Ago at={at} />
        </>
      )}
    </span>
  );
}
