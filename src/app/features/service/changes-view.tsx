import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { AttentionPanel } from './attention-panel.tsx';
import { CosmeticPanel } from './cosmetic-panel.tsx';
import { DiagramPanel } from './diagram/diagram-panel.tsx';
import { Differences } from './differences-panel.tsx';
import { Footnotes } from './footnotes.tsx';
import { useHoldControls } from './hold-controls.ts';
import { IgnoredPanel } from './ignored-panel.tsx';
import { FollowLink } from './links.tsx';
import { isUnsettled } from './pools.ts';
import { PoolsPanel } from './pools-panel.tsx';
import { AheadOfStatePanel } from './state-moves.tsx';

export function ChangesView({ view }: { view: ServiceView }): ReactNode {
  const { ServiceHolds } = useHoldControls();
  const { pools, diagram } = view.report;
  const isRerouted = diagram && [...diagram.nodes, ...diagram.links].some(({ status }) => status !== 'same');
  return (
    <FollowLink view={view}>
      <AttentionPanel view={view} />
      <Differences view={view} />
      {isRerouted && <DiagramPanel view={view} />}
      {pools?.some(isUnsettled) && <PoolsPanel view={view} />}
      <AheadOfStatePanel view={view} />
      <ServiceHolds view={view} />
      <CosmeticPanel report={view.report} />
      <IgnoredPanel report={view.report} />
      <Footnotes report={view.report} />
    </FollowLink>
  );
}
