import { Link } from '@tanstack/react-router';
import clsx from 'clsx';
import { Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetRow } from '../../../api/views.ts';
import { standingOf } from '../../../core/episode.ts';
import { count } from '../../../core/words.ts';
import { Ago, LastGoodRead } from '../../components/ago.tsx';
import { Badge } from '../../components/badge.tsx';
import { Hint } from '../../components/hint.tsx';
import { Labels } from '../../components/labels.tsx';
import { OfferButton } from '../../components/offer-button.tsx';
import { StandingLabel } from '../../components/standing.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { MATCHES_STATE, servingLook, Verdict } from '../../components/verdict.tsx';
import { HEALTH } from '../../lib/status.ts';
import { HealthStrip } from './health-strip.tsx';

export const COLUMNS =
  'gap-x-4 lg:grid lg:grid-cols-[minmax(0,2fr)_5rem_7rem_9rem_minmax(0,3fr)_10rem] xl:grid-cols-[minmax(0,3fr)_5rem_7rem_9rem_minmax(0,4fr)_7rem_11.5rem]';

interface Props {
  row: FleetRow;
  cdn: string;
  now: number;
  /** Its reason for being unknown is already stated above the list. */
  isReasonAbove: boolean;
}

export function ServiceRow({ row, cdn, now, isReasonAbove }: Props): ReactNode {
  const { provider, id, name, verdicts, offer } = row;
  const look = HEALTH[verdicts.health];
  const isDown = verdicts.health === 'down';
  const facts = [
    row.hostnames[0] ?? row.kind,
    row.versions.served,
    row.isStandby && verdicts.serving !== 'no' && 'standby',
  ];
  const quiet = [row.heldCount > 0 && `${row.heldCount} held`, row.ignoredCount > 0 && `${row.ignoredCount} ignored`];
  return (
    <li
      data-tone={look.tone}
      className={clsx(
        COLUMNS,
        'relative flex flex-wrap items-center gap-y-2 px-4 py-3 lg:py-2',
        isDown ? 'bg-tone-wash hover:bg-tone-fill/10' : 'hover:bg-sunken',
      )}
    >
      <div className="flex min-w-0 gap-2.5 max-lg:w-full max-lg:pr-32">
        <StatusIcon look={look} className="mt-0.5" />
        <div className="min-w-0">
          <div className="flex flex-wrap items-center gap-x-1.5">
            <Link
              to="/services/$provider/$id"
              params={{ provider, id }}
              search={({ hours, from, to }) => ({ hours, from, to })}
              className="block truncate font-semibold after:absolute after:inset-0"
            >
              {name}
            </Link>
            <Labels labels={row.labels} most={2} />
          </div>
          <p className="flex text-muted text-xs">
            <span className="truncate">
              <span className="sr-only">{look.label}. </span>
              <span className="lg:hidden">{cdn} · </span>
              {facts.filter(Boolean).join(' · ')}
            </span>
            {/* A long hostname gives way, and these never do. */}
            <span className="shrink-0 whitespace-pre">{quiet.map((words) => words && ` · ${words}`)}</span>
          </p>
        </div>
      </div>
      <p className="text-muted max-lg:hidden">{cdn}</p>
      <div className="flex max-lg:pl-6.5">
        <Verdict look={servingLook(verdicts.serving, row.isStandby)} />
      </div>
      <div className="flex">
        <Verdict look={MATCHES_STATE[verdicts.matchesState]} />
      </div>
      <div className="min-w-0 max-lg:w-full max-lg:pl-6.5 max-lg:empty:hidden">
        <WorstProblem row={row} now={now} isReasonAbove={isReasonAbove} />
      </div>
      <div className="top-3.5 right-4 max-lg:pointer-events-none max-lg:absolute lg:max-xl:hidden">
        <HealthStrip row={row} now={now} />
      </div>
      {offer && (
        <div className="relative max-lg:pl-6.5 lg:justify-self-end">
          <OfferButton service={row} offer={offer} isPrimary={isDown} readOnlyReason={row.readOnlyReason} />
        </div>
      )}
    </li>
  );
}

function WorstProblem({ row, now, isReasonAbove }: Omit<Props, 'cdn'>): ReactNode {
  const { headline, episode, unknownReason, problemCount, lastGoodAt } = row;
  if (headline) {
    // An outage's cause names the version that stopped, which is not to blame.
    const version = row.verdicts.serving === 'no' ? undefined : episode?.cause?.version;
    return (
      <>
        <p className="flex items-start gap-1.5">
          {row.isHeld && (
            <Badge tone="accent">
              <Pause />
              Held
            </Badge>
          )}
          <span className={clsx('line-clamp-2', row.isHeld ? 'text-muted' : 'font-medium')}>{headline.text}</span>
        </p>
        <p className="text-muted text-xs/5">
          {episode && <Seen episode={episode} now={now} />}
          {headline.since !== undefined && <Ago at={headline.since} />}
          {headline.by ? ` by ${headline.by}` : ' · author unknown'}
          {version && ` in ${version}`}
          {problemCount > 1 && (
            <>
              {' · '}
              <span className="whitespace-nowrap">{count(problemCount - 1, 'more problem')}</span>
            </>
          )}
          {unknownReason && ' · not fully read'}
        </p>
      </>
    );
  }
  if (!unknownReason && row.verdicts.health !== 'unknown') return null;
  return (
    <>
      {!isReasonAbove && <p className="line-clamp-2">{unknownReason}</p>}
      <p className="text-muted text-xs">
        <LastGoodRead at={lastGoodAt} />
      </p>
    </>
  );
}

function Seen({ episode, now }: { episode: NonNullable<FleetRow['episode']>; now: number }): ReactNode {
  const times = (
    <>
      First seen <Ago at={episode.openedAt} /> · last seen <Ago at={episode.lastSeenAt} />
    </>
  );
  const standing = standingOf(episode, now);
  return (
    <>
      <Hint content={times}>
        {/* Above the link that covers the row, or the pointer would never reach it. */}
        <span className="relative">
          <StandingLabel standing={standing} />
        </span>
      </Hint>
      {standing === 'ongoing' ? ' · ' : ' '}
    </>
  );
}
