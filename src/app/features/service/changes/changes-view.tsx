import { type ReactNode, useMemo } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import { openProblemsOf } from '../../../../core/change/problems.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { count } from '../../../../core/text/words.ts';
import { Capped } from '../../../components/capped.tsx';
import { CosmeticPanel } from '../cosmetic-panel.tsx';
import { DiagramPanel } from '../diagram/diagram-panel.tsx';
import { driftOnly } from '../diagram/drift-only.ts';
import { Footnotes } from '../footnotes.tsx';
import { useHoldControls } from '../hold-controls.ts';
import { IgnoredPanel } from '../ignored-panel.tsx';
import { FollowLink, useLinkTarget } from '../links.tsx';
import { isUnsettled } from '../pools.ts';
import { PoolsPanel } from '../pools-panel.tsx';
import { AheadOfStatePanel } from './ahead-panel.tsx';
import { ChangeCard } from './change-card.tsx';
import { NoticesPanel } from './notices-panel.tsx';
import { useSelection } from './use-ticks.ts';

/** What changed and what to press, then what that does to traffic, then all that does not count as drift. */
export function ChangesView({ view }: { view: ServiceView }): ReactNode {
  const { ServiceHolds } = useHoldControls();
  const { report } = view;
  return (
    <FollowLink view={view}>
      <Changes view={view} />
      {isRerouted(report) && <DiagramPanel view={view} />}
      {report.pools?.some(isUnsettled) && <PoolsPanel view={view} />}
      <AheadOfStatePanel view={view} />
      <NoticesPanel view={view} />
      <CosmeticPanel report={report} />
      <IgnoredPanel report={report} />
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

function Changes({ view }: { view: ServiceView }): ReactNode {
  const { report, episodes, changes, problemCount } = view;
  const unheld = changes.filter(({ isHeld }) => !isHeld).length;
  const target = useLinkTarget();
  const open = useMemo(
    () => new Map(openProblemsOf(report, episodes).map((one) => [one.subject, one])),
    [report, episodes],
  );
  const selection = useSelection(open);
  const reveal = target && changes.findIndex(({ subjects }) => subjects.includes(target.subject));
  return (
    <section aria-label="Changes" className="space-y-4">
      {changes.length === 0 && <p className="py-8 text-center text-muted">{whyNone(view)}</p>}
      {unheld > 1 && (
        <p className="-mt-1 mb-2 text-muted">
          {count(problemCount, 'problem')} from {count(unheld, 'change')}, worst first
        </p>
      )}
      <Capped items={changes} limit={10} reveal={reveal}>
        {(shown) =>
          shown.map((change, rank) => (
            <ChangeCard
              key={keyOf(change)}
              change={change}
              view={view}
              open={open}
              selection={selection}
              isFirst={rank === 0}
            />
          ))
        }
      </Capped>
    </section>
  );
}

/** Its id changes when the author becomes known, and its order after a refresh. Neither may close a dialog. */
function keyOf({ subjects }: OpenChange): string | undefined {
  return subjects.toSorted()[0];
}

function whyNone({ verdicts }: ServiceView): string {
  return verdicts.matchesState === 'unknown'
    ? 'What has changed is not known until there is a good read.'
    : 'No change needs attention in any field that is compared. Earlier ones are on the timeline.';
}
