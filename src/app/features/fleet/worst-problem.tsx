import clsx from 'clsx';
import { Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetRow } from '../../../api/views.ts';
import { titleOfShared } from '../../../core/belonging/status.ts';
import { standingOf } from '../../../core/episode/episode.ts';
import { termInSentence } from '../../../core/text/terms.ts';
import { count, quoted } from '../../../core/text/words.ts';
import { Ago, LastGoodRead } from '../../components/ago.tsx';
import { Badge } from '../../components/badge.tsx';
import { StandingLabel } from '../../components/standing.tsx';
import { Term } from '../../components/term.tsx';
import { SEVERITY } from '../../lib/status.ts';
import { leadOf } from './lead.ts';

const DETAIL = 'text-muted text-xs/5';

interface Props {
  row: FleetRow;
  now: number;
  isReasonStated: boolean;
}

/** The service's one summary, with who made its worst change, when and why. */
export function WorstProblem({ row, now, isReasonStated }: Props): ReactNode {
  const { headline, unknownReason, verdicts, lastGoodAt } = row;
  const lead = leadOf(row);
  const told = lead ? { ...lead, summary: `${titleOfShared(lead)}: ${lead.summary}` } : row;
  const { change } = told;
  const isUnread = unknownReason !== undefined || verdicts.health === 'unknown';
  return (
    <>
      {change ? (
        <WorstChange
          told={told}
          change={change}
          isPartlyRead={Boolean((lead ?? headline) && unknownReason)}
          now={now}
        />
      ) : (
        <Remarks row={row} isUnread={isUnread} />
      )}
      {change && <Also row={row} isSharedFirst={lead !== undefined} />}
      {isUnread && !headline && !lead && (
        <>
          {!isReasonStated && <p className="line-clamp-2">{unknownReason}</p>}
          <p className={DETAIL}>
            <LastGoodRead at={lastGoodAt} />
          </p>
        </>
      )}
    </>
  );
}

/** A row has room for one change. This keeps the service's own problems and the shared ones from hiding each other. */
function Also({ row: { summary, shared }, isSharedFirst }: { row: FleetRow; isSharedFirst: boolean }): ReactNode {
  if (!shared) return null;
  const { worst } = shared;
  const others = [
    isSharedFirst ? summary : `${titleOfShared(worst)}: ${worst.summary ?? 'unknown'}`,
    shared.count > 1 && count(shared.count - 1, 'more shared resource'),
  ].filter(Boolean);
  return others.length > 0 && <p className={clsx(DETAIL, 'truncate')}>Also: {others.join(' · ')}</p>;
}

interface ChangeProps extends Required<Pick<FleetRow, 'change'>> {
  told: Pick<FleetRow, 'summary' | 'episode'>;
  isPartlyRead: boolean;
  now: number;
}

function WorstChange({ told: { summary, episode }, change, isPartlyRead, now }: ChangeProps): ReactNode {
  const { cause, firstSeenAt, isHeld } = change;
  const severity = SEVERITY[change.severity];
  const at = cause?.at ?? firstSeenAt;
  const standing = episode && !isHeld ? standingOf(episode, now) : 'ongoing';
  return (
    <>
      <p className="wrap-anywhere line-clamp-3 *:align-top">
        {isHeld && (
          <Badge tone="accent">
            <Pause />
            <Term name="hold">Held</Term>
          </Badge>
        )}
        <span className={clsx('mr-1.5', isHeld ? 'ml-1.5 text-muted' : 'font-medium')}>
          <Explained summary={summary ?? change.summary} />
        </span>
        {standing !== 'ongoing' && <StandingLabel standing={standing} />}
      </p>
      <p className={clsx(DETAIL, 'wrap-anywhere line-clamp-2')}>
        <span data-tone={isHeld ? 'neutral' : severity.tone} className="font-medium text-tone">
          {severity.label}
        </span>
        {at !== undefined && (
          <>
            {cause ? ' · ' : ' · first seen '}
            <Ago at={at} />
          </>
        )}
        {cause?.by ? ` by ${cause.by}` : !change.isNobodysDoing && ' · author unknown'}
        {cause?.version && ` in ${cause.version}`}
        {isPartlyRead && ' · not fully read'}
        {cause?.note && <span className="text-ink">: {quoted(cause.note)}</span>}
      </p>
    </>
  );
}

function Explained({ summary }: { summary: string }): ReactNode {
  const term = `(${termInSentence('absorbed')})`;
  const at = summary.lastIndexOf(term);
  if (at < 0) return summary;
  return (
    <>
      {summary.slice(0, at)}
      <Term name="absorbed">{term}</Term>
      {summary.slice(at + term.length)}
    </>
  );
}

/** What is worth knowing of a service that has no problem. */
function Remarks({ row, isUnread }: { row: FleetRow; isUnread: boolean }): ReactNode {
  const { headline, aheadCount, notComparedCount } = row;
  if (headline) return <p className="wrap-anywhere line-clamp-2 text-muted">{headline.sentence ?? headline.text}</p>;
  if (isUnread || !(aheadCount || notComparedCount)) return null;
  return (
    <p className={DETAIL}>
      {aheadCount && (
        <Term name="aheadOfState">
          {count(aheadCount, 'value')} {termInSentence('aheadOfState')}
        </Term>
      )}
      {notComparedCount > 0 && `${aheadCount ? ' · ' : ''}${notComparedCount} not compared`}
    </p>
  );
}
