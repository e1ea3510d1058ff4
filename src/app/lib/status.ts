// How each status looks and reads. Every one has a word and an icon, so that colour never carries it alone.
import { CircleCheck, CircleHelp, Flag, type LucideIcon, OctagonX, TriangleAlert } from 'lucide-react';
import type { Severity } from '../../core/diff/severity.ts';
import type { Health, Verdicts } from '../../core/diff/verdict.ts';
import { TERMS } from '../../core/text/terms.ts';

export type Tone = 'danger' | 'warning' | 'caution' | 'good' | 'neutral' | 'accent';

export interface Look {
  label: string;
  tone: Tone;
  icon: LucideIcon;
}

export const HEALTH: Record<Health, Look & { meaning: string }> = {
  down: { label: 'Down', tone: 'danger', icon: OctagonX, meaning: 'Cannot serve some or all traffic' },
  drifted: { label: 'Drifted', tone: 'warning', icon: TriangleAlert, meaning: 'Live differs from state' },
  flagged: { label: TERMS.flagged.label, tone: 'caution', icon: Flag, meaning: 'Matches state, but looks wrong' },
  unknown: { label: 'Unknown', tone: 'neutral', icon: CircleHelp, meaning: 'No recent good read' },
  'in-sync': { label: 'In sync', tone: 'good', icon: CircleCheck, meaning: 'Nothing to report' },
};

export const SEVERITY: Record<Severity, Omit<Look, 'icon'>> = {
  critical: { label: 'Critical', tone: 'danger' },
  high: { label: 'High', tone: 'warning' },
  medium: { label: 'Medium', tone: 'caution' },
  low: { label: 'Low', tone: 'neutral' },
  info: { label: 'Info', tone: 'neutral' },
};

/** Verdicts that can no longer be renewed. Bad news stands until it is disproved; good news lapses. */
export function withoutGoodNews({ matchesState, serving, health }: Verdicts): Verdicts {
  return {
    matchesState: matchesState === 'yes' ? 'unknown' : matchesState,
    serving: serving === 'yes' ? 'unknown' : serving,
    health: health === 'in-sync' ? 'unknown' : health,
  };
}
