// How the ways to narrow the fleet read in its menus.
import { DRIFT, type FacetName, TRAFFIC } from '../../../api/fleet-filter.ts';
import { SEVERITIES } from '../../../core/diff/severity.ts';
import { MATCHES_STATE, SERVING } from '../../components/verdict.tsx';
import { SEVERITY, type Tone } from '../../lib/status.ts';

export interface Choice {
  value: string;
  label: string;
  tone?: Tone;
}

interface Menu {
  name: FacetName;
  title: string;
  /** Every value, worst first. Absent where the values come from the fleet. */
  choices?: readonly Choice[];
}

/** Health is chosen with the counts above the list. */
export const MENUS: readonly Menu[] = [
  { name: 'cdn', title: 'CDN' },
  {
    name: 'verdict',
    title: 'Status',
    choices: (['no', 'unknown', 'yes'] as const).flatMap((answer) => [
      { value: TRAFFIC[answer], ...SERVING[answer] },
      { value: DRIFT[answer], ...MATCHES_STATE[answer] },
    ]),
  },
  { name: 'severity', title: 'Severity', choices: SEVERITIES.map((value) => ({ value, ...SEVERITY[value] })) },
  { name: 'state', title: 'State' },
  { name: 'label', title: 'Label' },
];
