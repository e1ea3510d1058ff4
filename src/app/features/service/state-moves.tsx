// The two cases in which comparing state with live does not tell the whole story.

import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { formatPath } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/report.ts';
import { SeverityBadge } from '../../components/badge.tsx';
import { CodeBlock } from '../../components/code-block.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { rowOf } from '../../components/diff/rows.ts';
import { changeSides, driftSides } from '../../components/diff/sides.ts';
import { OfferButton } from '../../components/offer-button.tsx';
import { Panel } from '../../components/panel.tsx';
import { holdOn } from '../../lib/episodes.ts';
import { AcceptButton } from './accept-button.tsx';
import { blockedReasonFor, checkboxFor } from './choosing.tsx';
import { EpisodeFacts } from './episode-facts.tsx';
import { useHoldControls } from './hold-controls.ts';
import { CopyLink, useLinkTarget } from './links.tsx';
import { openEpisodes } from './problems.ts';
import { ResourceDiffs } from './resource-diff.tsx';
import { offerFor, type Selection } from './use-selection.ts';

export function AbsorbedPanel({ view, selection }: { view: ServiceView; selection: Selection }): ReactNode {
  const resources = view.report.resources.filter(({ absorbed }) => absorbed.length > 0);
  const target = useLinkTarget();
  const { HoldButton, HeldNote } = useHoldControls();
  if (resources.length === 0) return null;
  const episodes = openEpisodes(view);
  return (
    <Panel
      title="Absorbed into state"
      summary="State took on the drifted value, which does not mean that anyone wanted it"
    >
      <ResourceDiffs resources={resources}>
        {(resource) => (
          <DiffTable
            sides={driftSides('Earlier state', 'State and live now')}
            rows={resource.absorbed.map((difference) => ({ ...rowOf(difference), difference }))}
            reveal={target && resource.absorbed.findIndex((one) => subjectOf(resource.key, one) === target.subject)}
            describe={({ difference }) => {
              const subject = subjectOf(resource.key, difference);
              const episode = episodes.get(subject);
              const hold = holdOn(episode, view.holds);
              const offer =
                view.report.offers.find(({ resolves }) => resolves.includes(subject)) ??
                offerFor([subject], view.report);
              return {
                ...rowOf(difference),
                isMarked: subject === target?.subject,
                action: <CopyLink subject={subject} />,
                checkbox: checkboxFor(subject, formatPath(difference.path), selection),
                details: (
                  <>
                    <SeverityBadge severity={difference.severity} />
                    <EpisodeFacts episode={episode} now={view.now} />
                  </>
                ),
                footer: (
                  <div className="flex flex-wrap justify-end gap-2">
                    <div className="min-w-0 flex-auto self-center empty:hidden">
                      {blockedReasonFor(subject, selection)}
                    </div>
                    {hold && (
                      <div className="w-full">
                        <HeldNote hold={hold} />
                      </div>
                    )}
                    {episode && !hold && <HoldButton episode={episode} />}
                    {episode && <AcceptButton episode={episode} />}
                    {offer && !hold && (
                      <OfferButton
                        service={view.report}
                        offer={offer}
                        selection={offer.selectable?.includes(subject) ? [subject] : undefined}
                        isPrimary={false}
                        readOnlyReason={view.readOnlyReason}
                      />
                    )}
                  </div>
                ),
              };
            }}
          />
        )}
      </ResourceDiffs>
    </Panel>
  );
}

export function AheadOfStatePanel({ view }: { view: ServiceView }): ReactNode {
  const resources = view.report.resources.filter(({ aheadOfState }) => aheadOfState.length > 0);
  if (resources.length === 0) return null;
  return (
    <Panel
      title="Ahead of state"
      summary="Set by a repair. Make sure the code says the same, or the next apply undoes it"
    >
      <ResourceDiffs resources={resources}>
        {(resource) => (
          <DiffTable
            sides={changeSides('State', 'Live')}
            rows={resource.aheadOfState.map((difference) => ({
              ...rowOf(difference),
              footer: <CodeBlock code={difference.codeChange} />,
            }))}
          />
        )}
      </ResourceDiffs>
    </Panel>
  );
}
