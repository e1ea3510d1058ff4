// The ways to narrow the fleet. Each is one parameter of the URL.
import type { FleetRow } from '../../../api/views.ts';
import { SEVERITIES } from '../../../core/diff/severity.ts';
import { HEALTHS } from '../../../core/diff/verdict.ts';
import { MATCHES_STATE, SERVING } from '../../components/verdict.tsx';
import { HEALTH, SEVERITY, type Tone } from '../../lib/status.ts';

export const FACET_NAMES = ['health', 'cdn', 'verdict', 'severity', 'state', 'label'] as const;
export type FacetName = (typeof FACET_NAMES)[number];

export interface Choice {
  value: string;
  label: string;
  tone?: Tone;
}

interface Facet {
  title: string;
  valuesOf(row: FleetRow): readonly string[];
  /** Every value, worst first. Absent where the values come from the fleet. */
  choices?: readonly Choice[];
}

const TRAFFIC = { no: 'not-serving', unknown: 'traffic-unknown', yes: 'serving', 'not-applicable': 'shared' };
const DRIFT = { no: 'differs', unknown: 'drift-unknown', yes: 'matches' };

export const FACETS: Record<FacetName, Facet> = {
  health: {
    title: 'Health',
    valuesOf: ({ verdicts }) => [verdicts.health],
    choices: HEALTHS.map((value) => ({ value, ...HEALTH[value] })),
  },
  cdn: { title: 'CDN', valuesOf: ({ provider }) => [provider] },
  verdict: {
    title: 'Verdict',
    valuesOf: ({ verdicts }) => [TRAFFIC[verdicts.serving], DRIFT[verdicts.matchesState]],
    choices: (['no', 'unknown', 'yes'] as const).flatMap((answer) => [
      { value: TRAFFIC[answer], ...SERVING[answer] },
      { value: DRIFT[answer], ...MATCHES_STATE[answer] },
    ]),
  },
  severity: {
    title: 'Severity',
    valuesOf: ({ severities }) => severities,
    choices: SEVERITIES.map((value) => ({ value, ...SEVERITY[value] })),
  },
  state: { title: 'State', valuesOf: ({ stateNames }) => stateNames },
  label: { title: 'Label', valuesOf: ({ labels = [] }) => labels },
};

export function perFacet<T>(make: (name: FacetName) => T): Record<FacetName, T> {
  return Object.fromEntries(FACET_NAMES.map((name) => [name, make(name)])) as Record<FacetName, T>;
}
