import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { authorOf } from '../../../../core/episode/episode.ts';
import { isAwaitingScan } from '../../../../core/episode/seen-at.ts';
import { TERMS } from '../../../../core/text/terms.ts';
import { Badge, SeverityBadge } from '../../../components/badge.tsx';
import { FactTable } from '../../../components/chart/fact-table.tsx';
import { Term } from '../../../components/term.tsx';
import { Verdict } from '../../../components/verdict.tsx';
import { splitAddress } from '../../../lib/address.ts';
import { formatDuration, formatSecond } from '../../../lib/format.ts';
import type { Span } from '../../../lib/spans.ts';
import { HEALTH } from '../../../lib/status.ts';
import { MomentLink } from '../past/moment-link.tsx';
import { isGood } from './bands.ts';
import { standingWord, statusOf, titleOf } from './episode-words.ts';
import { healthRowsIn } from './health-rows.ts';
import { episodesIn, marksIn } from './lanes.ts';
import { WhatAndWhy } from './mark-details.tsx';
import { useWhyNoAuthor } from './use-why-no-author.ts';

/** A row's time, which opens the moment `at` and can be ticked. */
export type MomentCell = (row: string, at: number, shownAt?: number) => ReactNode;

interface Props {
  view: ServiceView;
  range: Span;
  moment: MomentCell;
}

const UNKNOWN = <span className="text-muted">unknown</span>;
const RECONSTRUCTED = (
  <Badge>
    <Term name="reconstructed" />
  </Badge>
);

export function EpisodesTable({ view, range, moment }: Props): ReactNode {
  const columns = ['First seen', 'Problem', 'Severity', 'New or not', 'Author', 'Last seen', 'Outcome'];
  return (
    <FactTable caption="Problems" columns={columns} rows={episodesIn(view, range)}>
      {(episode) => {
        const { id, address, openedAt, lastSeenAt, endedAt, endedBy, absorbedAt, outcome } = episode;
        const status = statusOf(episode, view.now);
        return (
          <tr key={id}>
            <td>{moment(id, openedAt)}</td>
            <th scope="row" className="wrap-anywhere min-w-56 whitespace-normal font-medium">
              {titleOf(episode)} {episode.isReconstructed && RECONSTRUCTED}
              <code className="block font-normal text-[0.6875rem]/4 text-muted">{splitAddress(address).name}</code>
            </th>
            <td>
              <SeverityBadge severity={episode.severity} />
            </td>
            <td>{standingWord(episode, view.now)}</td>
            <td>{authorOf(episode) ?? UNKNOWN}</td>
            <td>{formatSecond(lastSeenAt)}</td>
            <td>
              <Badge tone={status.tone}>{status.label}</Badge> {endedBy && `by ${endedBy} `}
              {endedAt !== undefined && <MomentLink at={endedAt} />}
              {absorbedAt !== undefined && (outcome || episode.hold) && (
                <p className="text-muted">
                  {TERMS.absorbed.label} {formatSecond(absorbedAt)}
                </p>
              )}
            </td>
          </tr>
        );
      }}
    </FactTable>
  );
}

export function EventsTable({ view, range, moment }: Props): ReactNode {
  const whyNoAuthor = useWhyNoAuthor();
  return (
    <FactTable caption="Events" columns={['When', 'What', 'Kind', 'By']} rows={marksIn(view, range).reverse()}>
      {({ id, at, seenAt, summary, look, kind, by, isReconstructed, ...mark }) => (
        <tr key={id}>
          <td className="w-px">{moment(id, seenAt, at)}</td>
          <th scope="row" className="min-w-56 whitespace-normal font-medium">
            {summary} {isReconstructed && RECONSTRUCTED}
            <WhatAndWhy mark={{ ...mark, by }} />
          </th>
          <td>
            <Verdict look={look} />
          </td>
          <td>{by ?? <span className="text-muted">{whyNoAuthor({ kind, by }) ?? 'unknown'}</span>}</td>
        </tr>
      )}
    </FactTable>
  );
}

export function HealthTable({ view, range, moment }: Props): ReactNode {
  const columns = ['From', 'Health', 'Version served', 'Until', 'For'];
  return (
    <FactTable caption="Health and gaps" columns={columns} rows={healthRowsIn(view, range)}>
      {(row) => {
        const { from, to, hasMoment, health, served, isReconstructed, isOpen, mayBeOlder } = row;
        // The range slides, and takes the start of the first gap with it.
        const key = `${health} ${from <= range.from ? 'first' : from}`;
        const whyUnknown = isAwaitingScan(row) ? 'Changed, not yet scanned' : 'Gap: no good read';
        return (
          <tr key={key}>
            <td className="w-px">
              {hasMoment ? moment(key, from) : <span className="pl-6">{formatSecond(from)}</span>}
            </td>
            <th scope="row" className="space-x-2 font-normal *:align-middle">
              <Verdict look={isGood(row) ? HEALTH[health] : { ...HEALTH.unknown, label: whyUnknown }} />
              {isReconstructed && !isAwaitingScan(row) && RECONSTRUCTED}
            </th>
            <td>{served}</td>
            <td>{isOpen ? 'now' : formatSecond(to)}</td>
            <td>
              {mayBeOlder && 'at least '}
              {formatDuration(to - from)}
            </td>
          </tr>
        );
      }}
    </FactTable>
  );
}
