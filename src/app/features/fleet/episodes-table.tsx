import { keepPreviousData } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { EpisodeList, type ExportedEpisode } from '../../../api/export.ts';
import { TERMS, type TermWords } from '../../../core/text/terms.ts';
import { own } from '../../../core/value/json.ts';
import { Badge, SeverityBadge } from '../../components/badge.tsx';
import { FactTable } from '../../components/chart/fact-table.tsx';
import { PanelNote } from '../../components/panel.tsx';
import { Term } from '../../components/term.tsx';
import { get } from '../../lib/api.ts';
import { formatSecond } from '../../lib/format.ts';
import { queryOf } from '../../lib/query-string.ts';
import { usePoll } from '../../lib/use-poll.ts';
import { useRange } from '../../lib/use-range.ts';

const COLUMNS = ['First seen', 'Service', 'Problem', 'Severity', 'Author', 'Last seen', 'Status'];

/** The episodes that the chart counts. Each leads to its service as it was when it opened. */
export function EpisodesTable(): ReactNode {
  const [range] = useRange();
  const [limit, setLimit] = useState(10);
  const { data, error } = usePoll({
    queryKey: ['timeline', 'episodes', range, limit],
    queryFn: () => get(`/timeline/episodes?${queryOf({ ...range, limit })}`, EpisodeList),
    placeholderData: keepPreviousData,
  });
  if (!data) return <PanelNote>{error?.message ?? 'Loading…'}</PanelNote>;
  return (
    <FactTable
      caption="Problems"
      columns={COLUMNS}
      rows={data.episodes}
      rest={{ total: data.found, onLimit: setLimit }}
    >
      {(episode) => <Row key={episode.id} episode={episode} />}
    </FactTable>
  );
}

function inEverydayWords(status: string): string {
  return own<TermWords>(TERMS, status)?.label ?? status;
}

function Row({ episode }: { episode: ExportedEpisode }): ReactNode {
  const { provider, serviceId, service, status, outcome, endedAt, endedBy } = episode;
  const at = Date.parse(episode.firstSeen);
  return (
    <tr>
      <td>
        <Link
          to="/services/$provider/$id"
          params={{ provider, id: serviceId }}
          search={({ hours, from, to }) => ({ hours, from, to, at })}
          className="link"
        >
          {formatSecond(at)}
        </Link>
      </td>
      <td>{service || serviceId}</td>
      <th scope="row" className="wrap-anywhere min-w-56 whitespace-normal font-medium">
        {episode.summary}{' '}
        {episode.isReconstructed && (
          <Badge>
            <Term name="reconstructed" />
          </Badge>
        )}
      </th>
      <td>
        <SeverityBadge severity={episode.severity} />
      </td>
      <td>{episode.changedBy ?? <span className="text-muted">unknown</span>}</td>
      <td>{formatSecond(Date.parse(episode.lastSeen))}</td>
      <td className="first-letter:uppercase">
        {inEverydayWords(outcome ?? status)}
        {endedBy && ` by ${endedBy}`}
        {endedAt ? `, ${formatSecond(Date.parse(endedAt))}` : episode.isHeld && ', held'}
      </td>
    </tr>
  );
}
