import type { ReactNode } from 'react';
import type { MomentView } from '../../../../api/history.ts';
import type { Episode } from '../../../../core/episode.ts';
import { Badge, SeverityBadge } from '../../../components/badge.tsx';
import { DiffTable } from '../../../components/diff/diff-table.tsx';
import { type DiffRow, rowOf } from '../../../components/diff/rows.ts';
import { driftSides } from '../../../components/diff/sides.ts';
import { EpisodeThen } from './differences-then.tsx';
import { PastSection } from './past-frame.tsx';

/** What came and went between two scans. The moment's report is that of those scans, so it knows nothing of them. */
export function unseenIn({ observation, episodes }: MomentView): Episode[] {
  return observation?.isReconstructed ? [] : episodes.filter(({ isReconstructed }) => isReconstructed);
}

export function Unseen({ moment }: { moment: MomentView }): ReactNode {
  const episodes = unseenIn(moment);
  if (episodes.length === 0) return null;
  const detailsOf = ({ severity, subject }: Episode): ReactNode => (
    <>
      <SeverityBadge severity={severity} />
      <Badge>Reconstructed</Badge>
      <EpisodeThen moment={moment} subject={subject} />
    </>
  );
  const rows = episodes.flatMap((episode): DiffRow[] =>
    episode.problem.type === 'difference' ? [{ ...rowOf(episode.problem), details: detailsOf(episode) }] : [],
  );
  return (
    <PastSection title="Made and undone between two scans">
      {episodes.map(
        (episode) =>
          episode.problem.type === 'finding' && (
            <div key={episode.id} className="px-4 py-2.5">
              <p className="font-semibold">{episode.problem.title}</p>
              <p className="mt-0.5 flex flex-wrap gap-x-2 text-muted text-xs/5">{detailsOf(episode)}</p>
            </div>
          ),
      )}
      {rows.length > 0 && <DiffTable sides={driftSides('State then', 'Live then')} rows={rows} />}
    </PastSection>
  );
}
