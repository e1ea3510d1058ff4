import clsx from 'clsx';
import { Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetRow } from '../../../api/views.ts';
import { standingOf } from '../../../core/episode/episode.ts';
import { count } from '../../../core/text/words.ts';
import { Ago, LastGoodRead } from '../../components/ago.tsx';
import { Badge } from '../../components/badge.tsx';
import { Hint } from '../../components/hint.tsx';
import { StandingLabel } from '../../components/standing.tsx';
import { SEVERITY } from '../../lib/status.ts';

interface Props {
  row: FleetRow;
  now: number;
  isReasonStated: boolean;
}

export function WorstProblem({ row, now, isReasonStated }: Props): ReactNode {
  const { headline, episode, unknownReason, problemCount, verdicts, isHeld } = row;
  if (!headline) return <NoProblem row={row} isReasonStated={isReasonStated} />;
  const severity = SEVERITY[headline.severity];
  // An outage's cause names the version that stopped, which is not to blame.
  const version = verdicts.serving === 'no' ? undefined : episode?.cause?.version;
  return (
    <>
      <p className="wrap-anywhere line-clamp-3 *:align-top">
        {isHeld && (
          <Badge tone="accent">
            <Pause />
            Held
          </Badge>
        )}
        <span className={clsx('mr-1.5', isHeld ? 'ml-1.5 text-muted' : 'font-medium')}>
          {headline.sentence ?? headline.text}
        </span>
        {episode && !isHeld && <Seen episode={episode} now={now} />}
      </p>
      <p className="text-muted text-xs/5 xl:truncate">
        <span data-tone={isHeld ? 'neutral' : severity.tone} className="font-medium text-tone">
          {severity.label}
        </span>
        {headline.since !== undefined && (
          <>
            {' · '}
            <Ago at={headline.since} />
          </>
        )}
        {headline.by ? ` by ${headline.by}` : ' · author unknown'}
        {version && ` in ${version}`}
        {unknownReason && ' · not fully read'}
        {problemCount > 1 && (
          <>
            {' · '}
            <span className="whitespace-nowrap">{count(problemCount - 1, 'more problem')}</span>
          </>
        )}
      </p>
    </>
  );
}

function NoProblem({ row, isReasonStated }: Omit<Props, 'now'>): ReactNode {
  const { unknownReason, verdicts, lastGoodAt, lastKnown, notComparedCount, aheadCount } = row;
  if (!unknownReason && verdicts.health !== 'unknown') {
    const notes = [
      aheadCount && `${count(aheadCount, 'value')} ahead of state, which an apply may undo`,
      notComparedCount && `${notComparedCount} not compared`,
    ].filter(Boolean);
    return notes.length > 0 && <p className="text-muted text-xs">{notes.join(' · ')}</p>;
  }
  return (
    <>
      {lastKnown && <LastKnown {...lastKnown} />}
      {!isReasonStated && <p className="line-clamp-2">{unknownReason}</p>}
      <p className="text-muted text-xs">
        <LastGoodRead at={lastGoodAt} />
      </p>
    </>
  );
}

function LastKnown({ severity, text, count: amount }: NonNullable<FleetRow['lastKnown']>): ReactNode {
  return (
    <p className="wrap-anywhere line-clamp-2">
      <span data-tone={SEVERITY[severity].tone} className="font-medium text-tone">
        {SEVERITY[severity].label} when last read:
      </span>{' '}
      {text}
      {amount > 1 && `, and ${amount - 1} more`}
    </p>
  );
}

function Seen({ episode, now }: { episode: NonNullable<FleetRow['episode']>; now: number }): ReactNode {
  const times = (
    <>
      First seen <Ago at={episode.openedAt} /> · last seen <Ago at={episode.lastSeenAt} />
    </>
  );
  return (
    <Hint content={times}>
      {/* Above the link that covers the row, or the pointer would never reach it. */}
      <span className="relative inline-flex text-muted text-xs/5">
        <StandingLabel standing={standingOf(episode, now)} />
      </span>
    </Hint>
  );
}
