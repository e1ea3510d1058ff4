import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Episode } from '../../../core/episode.ts';
import { Ago } from '../../components/ago.tsx';
import { formatClock } from '../../lib/format.ts';

export function EpisodeAge({ episode, now }: { episode: Episode | undefined; now: number }): ReactNode {
  if (!episode) return null;
  const { openedAt, provisionalUntil = 0 } = episode;
  return (
    <>
      <span>
        First seen <Ago at={openedAt} />
      </span>
      {provisionalUntil > now && (
        <span
          title="An apply may be under way. If state follows in time, this ends as applied."
          className="inline-flex items-center gap-1"
        >
          <Clock className="size-3" />
          Provisional until {formatClock(provisionalUntil)}
        </span>
      )}
    </>
  );
}
