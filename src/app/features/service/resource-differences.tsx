import { type ReactNode, useMemo } from 'react';
import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import { type ResourceReport, subjectOf } from '../../../core/diff/report.ts';
import { driftTest } from '../../../core/diff/unapplied.ts';
import type { Episode } from '../../../core/episode/episode.ts';
import type { Hold } from '../../../core/episode/hold.ts';
import { Badge, SeverityBadge } from '../../components/badge.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { contextFor, type DiffRow, rowOf, VERBS } from '../../components/diff/rows.ts';
import { driftSides } from '../../components/diff/sides.ts';
import { placeIn } from '../../components/diff/tree/rows.ts';
import { TreeView } from '../../components/diff/tree/tree-view.tsx';
import { holdOn } from '../../lib/episodes.ts';
import { blockedReasonFor, checkboxFor } from './choosing.tsx';
import { EpisodeFacts } from './episode-facts.tsx';
import { useHoldControls } from './hold-controls.ts';
import { CopyLink, useLinkTarget } from './links.tsx';
import { useRows } from './use-rows.ts';
import type { Selection } from './use-selection.ts';

interface Props {
  resource: ResourceReport;
  episodes: ReadonlyMap<string, Episode>;
  now: number;
  selection: Selection;
  /** Those in force. Without them, as for a past moment, no hold is shown or offered. */
  holds?: readonly Hold[];
}

/** Those within the resource's tree in their places, and the others in a table. */
export function ResourceDifferences({ resource, episodes, now, selection, holds }: Props): ReactNode {
  const { key, tree, differences } = resource;
  const target = useLinkTarget();
  const { HoldButton, HeldNote } = useHoldControls();
  const placed = useMemo(() => tree && placeIn(tree.root, differences), [tree, differences]);
  const isDrift = useMemo(() => driftTest(resource), [resource]);
  const { rows, reveal } = useRows(key, placed?.outside ?? differences);

  const describe = (difference: Difference, verb = VERBS[difference.kind]): DiffRow => {
    const subject = subjectOf(key, difference);
    const episode = episodes.get(subject);
    const hold = holds && holdOn(episode, holds);
    return {
      ...rowOf(difference),
      context: contextFor(resource, difference),
      isMarked: subject === target?.subject,
      action: <CopyLink subject={subject} />,
      checkbox: checkboxFor(subject, formatPath(difference.path), selection),
      details: (
        <>
          {isDrift(difference) ? (
            <>
              <SeverityBadge severity={difference.severity} />
              <span className="font-medium text-ink">{verb}</span>
            </>
          ) : (
            <Badge>Never applied</Badge>
          )}
          <EpisodeFacts episode={episode} now={now}>
            {holds && episode && !hold && <HoldButton episode={episode} isQuiet />}
          </EpisodeFacts>
        </>
      ),
      footer: hold ? <HeldNote hold={hold} /> : blockedReasonFor(subject, selection),
    };
  };

  return (
    <div className="divide-y">
      {rows.length > 0 && (
        <DiffTable
          sides={driftSides()}
          rows={rows}
          reveal={reveal}
          describe={({ difference }) => describe(difference)}
        />
      )}
      {tree && placed && placed.root.changes > 0 && (
        <TreeView
          root={placed.root}
          summary={tree.summary}
          isChoosing={differences.some((difference) => selection.isSelectable(subjectOf(key, difference)))}
          isTarget={target && ((difference) => subjectOf(key, difference) === target.subject)}
          describe={describe}
        />
      )}
    </div>
  );
}
