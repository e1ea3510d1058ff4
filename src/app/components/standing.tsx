import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Standing } from '../../core/episode/episode.ts';
import { Badge } from './badge.tsx';
import { Term } from './term.tsx';

/** Only what is news gets a colour. */
export function StandingLabel({ standing }: { standing: Standing }): ReactNode {
  if (standing === 'ongoing') return <span>Ongoing</span>;
  if (standing === 'new') return <Badge tone="accent">New</Badge>;
  return (
    <Badge tone="warning">
      <RotateCcw />
      <Term name="regressed" />
    </Badge>
  );
}
