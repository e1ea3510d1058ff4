import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { DiagramPanel } from '../diagram/diagram-panel.tsx';
import { PoolsPanel } from '../pools-panel.tsx';
import { StagesPanel } from '../stages-panel.tsx';
import { ServedPanel } from './served-panel.tsx';

/** What is served now. */
export function ConfigurationView({ view }: { view: ServiceView }): ReactNode {
  return (
    <>
      <DiagramPanel view={view} />
      <ServedPanel service={view.report} />
      <PoolsPanel view={view} />
      <StagesPanel report={view.report} />
    </>
  );
}
