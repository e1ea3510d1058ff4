import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { outranks } from '../../../../core/belonging/status.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { CosmeticPanel } from '../cosmetic-panel.tsx';
import { DiagramPanel } from '../diagram/diagram-panel.tsx';
import { driftOnly } from '../diagram/drift-only.ts';
import { Footnotes } from '../footnotes.tsx';
import { useHoldControls } from '../hold-controls.ts';
import { IgnoredPanel } from '../ignored-panel.tsx';
import { FollowLink } from '../links.tsx';
import { isUnsettled } from '../pools.ts';
import { PoolsPanel } from '../pools-panel.tsx';
import { SharedChanges } from '../shared/shared-changes.tsx';
import { SharedPanel } from '../shared/shared-panel.tsx';
import { AheadOfStatePanel } from './ahead-panel.tsx';
import { ChangeCards } from './change-cards.tsx';
import { RequestsPanel } from './change-requests.tsx';
import { NoticesPanel } from './notices-panel.tsx';

/** What changed and what to press, then what that does to traffic, then all that does not count as drift. */
export function ChangesView({ view }: { view: ServiceView }): ReactNode {
  const { ServiceHolds } = useHoldControls();
  const { report } = view;
  return (
    <FollowLink view={view}>
      <Changes view={view} />
      <RequestsPanel view={view} />
      {isRerouted(report) && <DiagramPanel view={view} />}
      {report.pools?.some(isUnsettled) && <PoolsPanel view={view} />}
      <SharedPanel view={view} />
      <AheadOfStatePanel view={view} />
      <NoticesPanel view={view} />
      <CosmeticPanel report={report} />
      <IgnoredPanel view={view} />
      <Footnotes report={report} />
      <ServiceHolds view={view} />
    </FollowLink>
  );
}

function isRerouted({ diagram, resources }: ServiceReport): boolean {
  if (!diagram) return false;
  const { nodes, links } = driftOnly(diagram, resources);
  return [...nodes, ...links].some(({ status }) => status !== 'same');
}

/** The cards of a shared resource go above the service's own where its problem is worse. */
function Changes({ view }: { view: ServiceView }): ReactNode {
  const [worst] = view.changes;
  const troubled = view.shared.filter(({ change }) => change);
  const above = troubled.filter(({ change }) => outranks(change, worst));
  const below = troubled.filter((one) => !above.includes(one));
  return (
    <section aria-label="Changes" className="space-y-4">
      {!worst && troubled.length === 0 && <p className="py-8 text-center text-muted">{whyNone(view)}</p>}
      <SharedChanges shared={above} isFirst />
      {worst && above.length > 0 && <p className="mb-2 text-muted">In the service itself</p>}
      <ChangeCards view={view} isFirst={above.length === 0} />
      <SharedChanges shared={below} isFirst={false} />
    </section>
  );
}

function whyNone({ verdicts }: ServiceView): string {
  return verdicts.matchesState === 'unknown'
    ? 'What has changed is not known until there is a good read.'
    : 'No change needs attention in any field that is compared. Earlier ones are on the timeline.';
}
