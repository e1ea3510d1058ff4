import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import type { Difference } from '../../../core/difference.ts';
import { subjectOf } from '../../../core/report.ts';
import { worstFirst } from '../../../core/severity.ts';
import { SeverityBadge } from '../../components/badge.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { driftSides } from '../../components/diff/sides.ts';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { Segmented } from '../../components/segmented.tsx';
import { usePreferences } from '../../lib/preferences.ts';
import { EpisodeAge } from './episode-age.tsx';
import { openEpisodes } from './problems.ts';
import { ResourceDiffs } from './resource-diff.tsx';

const KINDS: Record<Difference['kind'], string> = {
  changed: 'Changed',
  added: 'Added',
  removed: 'Removed',
  moved: 'Moved',
};

const LAYOUTS = [
  { value: 'split', label: 'Split' },
  { value: 'unified', label: 'Unified' },
] as const;

export function DifferencesPanel({ view }: { view: ServiceView }): ReactNode {
  const resources = view.report.resources.filter(
    ({ status, differences }) => status === 'missing' || differences.length > 0,
  );
  const episodes = openEpisodes(view);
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
            {resource.differences.length > 0 && (
              <DiffTable
                sides={driftSides()}
                rows={resource.differences.toSorted(worstFirst).map((difference) => ({
                  path: difference.path,
                  before: difference.state,
                  after: difference.live,
                  details: (
                    <>
                      <SeverityBadge severity={difference.severity} />
                      <span className="font-medium text-ink">{KINDS[difference.kind]}</span>
                      <EpisodeAge episode={episodes.get(subjectOf(resource.key, difference))} now={view.now} />
                    </>
                  ),
                }))}
              />
            )}
          </>
        )}
      </ResourceDiffs>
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
