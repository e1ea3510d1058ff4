import type { ReactNode } from 'react';
import type { Episode } from '../../core/episode/episode.ts';
import { describeEpisode } from '../lib/episodes.ts';
import { SeverityBadge } from './badge.tsx';
import { CappedList } from './capped.tsx';

/** What a dialog is about to act on. */
export function ProblemList({ label, episodes }: { label: string; episodes: readonly Episode[] }): ReactNode {
  return (
    <section aria-label={label} className="overflow-clip rounded-lg border">
      <CappedList items={episodes} limit={4}>
        {(episode) => (
          <li key={episode.id} className="flex items-start gap-2 px-3 py-1.5 text-xs/5">
            <SeverityBadge severity={episode.severity} />
            <span className="wrap-anywhere min-w-0">{describeEpisode(episode)}</span>
          </li>
        )}
      </CappedList>
    </section>
  );
}
