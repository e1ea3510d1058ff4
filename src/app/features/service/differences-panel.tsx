import { CircleHelp, Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import type { Difference } from '../../../core/difference.ts';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { Segmented } from '../../components/segmented.tsx';
import { usePreferences } from '../../lib/preferences.ts';
import { isProvisional } from './episode-facts.tsx';
import { openEpisodes } from './problems.ts';
import { ResourceDiffs } from './resource-diff.tsx';
import { ResourceDifferences } from './resource-differences.tsx';
import { SelectionBar } from './selection-bar.tsx';
import { useSelection } from './use-selection.ts';

const LAYOUTS = [
  { value: 'split', label: 'Split' },
  { value: 'unified', label: 'Unified' },
] as const;

export function DifferencesPanel({ view }: { view: ServiceView }): ReactNode {
  const resources = view.report.resources.filter(
    ({ status, differences }) => status === 'missing' || differences.length > 0,
  );
  const episodes = openEpisodes(view);
  const selection = useSelection(view.report);
  const hasLines = resources.some(({ differences }) => differences.some(isMultiline));
  return (
    <Panel title="Differences" summary="Where live is not what state recorded" actions={hasLines && <LayoutSwitch />}>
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
            {resource.status === 'missing' && <PanelNote>State has this resource, but the CDN does not.</PanelNote>}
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
      <SelectionBar view={view} selection={selection} />
    </Panel>
  );
}

function isMultiline({ state, live }: Difference): boolean {
  return [state, live].some((value) => typeof value === 'string' && value.includes('\n'));
}

function LayoutSwitch(): ReactNode {
  const layout = usePreferences(({ diffLayout }) => diffLayout);
  return (
    <div className="max-md:hidden">
      <Segmented
        label="Layout of text"
        value={layout}
        options={LAYOUTS}
        onChange={(diffLayout) => usePreferences.setState({ diffLayout })}
      />
    </div>
  );
}
