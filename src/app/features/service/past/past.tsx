import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import type { Span } from '../../../lib/spans.ts';
import { ComparisonPanel } from './comparison-panel.tsx';
import { MomentPanel } from './moment-panel.tsx';
import { usePast } from './use-past.ts';

export function Past({ view, range }: { view: ServiceView; range: Span }): ReactNode {
  const { at, sides } = usePast();
  if (sides) return <ComparisonPanel view={view} sides={sides} />;
  return at !== undefined && <MomentPanel view={view} range={range} at={at} />;
}
