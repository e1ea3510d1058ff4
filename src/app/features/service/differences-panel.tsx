import { CircleHelp, Clock } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { LayoutSwitch } from '../../components/diff/layout.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { blockedReasonFor, checkboxFor } from './choosing.tsx';
import { isProvisional } from './episode-facts.tsx';
import { KeepLiveButton } from './keep-live-button.tsx';
import { openEpisodes } from './problems.ts';
import { ResourceDiffs } from './resource-diff.tsx';
import { ResourceDifferences } from './resource-differences.tsx';
import { SelectionBar } from './selection-bar.tsx';
import { AbsorbedPanel } from './state-moves.tsx';
import { missingSubject, type Selection, useSelection } from './use-selection.ts';

/** All that can be ticked, over the one bar that acts on it. */
export function Differences({ view }: { view: ServiceView }): ReactNode {
  const selection = useSelection(view.report);
  return (
    <div className="flex flex-col">
      <div className="space-y-4 not-last:-mb-12">
        <DifferencesPanel view={view} selection={selection} />
        <AbsorbedPanel view={view} selection={selection} />
      </div>
      <SelectionBar view={view} selection={selection} />
    </div>
  );
}

function DifferencesPanel({ view, selection }: { view: ServiceView; selection: Selection }): ReactNode {
  const resources = view.report.resources.filter(
    ({ status, differences }) => status === 'missing' || differences.length > 0,
  );
  const episodes = useMemo(() => openEpisodes(view), [view]);
  // The bar has the same button for what is ticked. This one also reaches what cannot be ticked.
  const offersKeeping = resources.length > 0 && !selection.coversDifferences;
  const actions = (
    <>
      {resources.length > 0 && <LayoutSwitch />}
      {offersKeeping && <KeepLiveButton service={view.report} />}
    </>
  );
  return (
    <Panel title="Differences" summary="Where live is not what state recorded" actions={actions}>
      {resources.length === 0 && (
        <PanelNote>
          {view.verdicts.matchesState === 'yes'
            ? 'No drift in any field that is compared.'
            : 'Not known until there is a good read.'}
        </PanelNote>
      )}
      {[...episodes.values()].some((episode) => isProvisional(episode, view.now)) && (
        <p className="flex gap-2 border-b px-4 py-2 text-muted">
          <Clock className="mt-0.75 size-3.5" />
          <span className="min-w-0">
            An apply may be under way, so what is marked provisional notifies nobody yet. If state follows in time, it
            ends as applied. Otherwise it counts as drift.
          </span>
        </p>
      )}
      <ResourceDiffs resources={resources}>
        {(resource) => (
          <>
            {resource.status === 'missing' && <Missing resource={resource} selection={selection} />}
            {resource.status === 'unknown' && (
              <p className="flex gap-2 border-b px-4 py-2 text-muted">
                <CircleHelp className="mt-0.75 size-3.5" />
                <span className="min-w-0">Not fully read, so there may be more. {resource.reason}</span>
              </p>
            )}
            <ResourceDifferences
              resource={resource}
              episodes={episodes}
              now={view.now}
              selection={selection}
              holds={view.holds}
            />
          </>
        )}
      </ResourceDiffs>
    </Panel>
  );
}

function Missing({ resource, selection }: { resource: ResourceReport; selection: Selection }): ReactNode {
  const subject = missingSubject(resource) ?? '';
  return (
    <div className="space-y-1.5 px-4 py-3">
      <p className="flex items-center gap-2.5">
        {checkboxFor(subject, resource.address, selection)}
        State has this resource, but the CDN does not.
      </p>
      {blockedReasonFor(subject, selection)}
    </div>
  );
}
