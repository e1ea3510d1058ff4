import { type ReactNode, useMemo } from 'react';
import type { MomentView } from '../../../../api/history.ts';
import type { Difference } from '../../../../core/diff/difference.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import type { ResourceReport } from '../../../../core/diff/report.ts';
import { worstFirst } from '../../../../core/diff/severity.ts';
import { TERMS } from '../../../../core/text/terms.ts';
import { Badge, SeverityBadge } from '../../../components/badge.tsx';
import { DiffTable } from '../../../components/diff/diff-table.tsx';
import { contextFor, type DiffRow, rowOf, VERBS } from '../../../components/diff/rows.ts';
import { changeSides, driftSides } from '../../../components/diff/sides.ts';
import { placeIn } from '../../../components/diff/tree/rows.ts';
import { TreeView } from '../../../components/diff/tree/tree-view.tsx';
import { PanelNote } from '../../../components/panel.tsx';
import { Term } from '../../../components/term.tsx';
import { formatMoment } from '../../../lib/format.ts';
import { byWhom, statusOf } from '../timeline/episode-words.ts';

const THEN = driftSides('State then', 'Live then');

export function DifferencesThen({ moment, resource }: { moment: MomentView; resource: ResourceReport }): ReactNode {
  const { key, status, tree, differences, absorbed, aheadOfState } = resource;
  const placed = useMemo(() => tree && placeIn(tree.root, differences), [tree, differences]);
  const describe = (difference: Difference, verb = VERBS[difference.kind]): DiffRow => ({
    ...rowOf(difference),
    context: contextFor(resource, difference),
    details: (
      <>
        <SeverityBadge severity={difference.severity} />
        <span className="font-medium text-ink">{verb}</span>
        <EpisodeThen moment={moment} subject={subjectOf(key, difference)} />
      </>
    ),
  });
  const tables = [
    { list: placed?.outside ?? differences, sides: THEN },
    { list: absorbed, sides: driftSides('Earlier state', 'State and live then'), verb: TERMS.absorbed.label },
    { list: aheadOfState, sides: changeSides('State then', 'Live then'), verb: TERMS.aheadOfState.label },
  ].filter(({ list }) => list.length > 0);
  return (
    <div className="divide-y">
      {status === 'missing' && <PanelNote>State had this resource, but the CDN did not.</PanelNote>}
      {tables.map(({ list, sides, verb }) => (
        <DiffTable
          key={verb ?? 'drift'}
          sides={sides}
          rows={list.toSorted(worstFirst).map((difference) => ({ ...rowOf(difference), difference }))}
          describe={({ difference }) => describe(difference, verb)}
        />
      ))}
      {tree && placed && placed.root.changes > 0 && (
        <TreeView root={placed.root} summary={tree.summary} isChoosing={false} sides={THEN} describe={describe} />
      )}
    </div>
  );
}

interface EpisodeProps {
  moment: MomentView;
  subject: string;
  by?: string;
}

export function EpisodeThen({ moment: { at, episodes, report }, subject, by }: EpisodeProps): ReactNode {
  const episode = episodes.find((candidate) => candidate.subject === subject);
  if (!episode) return null;
  const { openedAt, cause, provisionalUntil = 0, endedAt, endedBy } = episode;
  // A cause speaks of the last value. One that came later did not make the value shown here.
  const author = by ?? (cause && cause.at <= at ? cause.by : undefined);
  const ending =
    endedAt === undefined
      ? 'still open'
      : `${statusOf(episode, at).label.toLowerCase()} ${formatMoment(endedAt)}${endedBy ? ` by ${endedBy}` : ''}`;
  return (
    <>
      {provisionalUntil > at && (
        <Badge>
          <Term name="provisional">An apply may have been running</Term>
        </Badge>
      )}
      {report?.held?.includes(subject) && <Badge>Held</Badge>}
      <span>
        First seen {formatMoment(openedAt)} · {byWhom(author)} · {ending}
      </span>
    </>
  );
}
