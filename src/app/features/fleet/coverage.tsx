import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type FleetOverview, UnmanagedPage } from '../../../api/fleet.ts';
import { percentWatched } from '../../../core/coverage.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { TERMS, termInSentence } from '../../../core/text/terms.ts';
import { count } from '../../../core/text/words.ts';
import { Panel } from '../../components/panel.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { SERVING } from '../../components/verdict.tsx';
import { get } from '../../lib/api.ts';
import { useFleetPage } from '../../lib/queries.ts';
import { usePoll } from '../../lib/use-poll.ts';
import { CoveragePanel } from './coverage-panel.tsx';
import { GrowingList } from './growing-list.tsx';
import { ImportButton } from './import-button.tsx';

const ROW = 'flex items-center justify-between gap-4 px-4 py-2';

const ANCHOR = 'coverage';
const FIRST_ROWS = 5;

/** The figure in a few words, leading to the lists below the services. */
export function CoverageLink({ fleet: { coverage, summary } }: { fleet: FleetOverview }): ReactNode {
  const words = [
    coverage.total > 0 && `${percentWatched(coverage)}% of resources watched`,
    summary.unmanaged > 0 && `${summary.unmanaged.toLocaleString()} ${termInSentence('unmanaged')}`,
    summary.notCompared > 0 && `${count(summary.notCompared, 'part')} not compared`,
  ].filter(Boolean);
  if (words.length === 0) return null;
  return (
    <>
      <span className="max-sm:invisible max-sm:block max-sm:h-0"> · </span>
      <button type="button" className="link text-left" onClick={() => document.getElementById(ANCHOR)?.focus()}>
        {words.join(', ')}
      </button>
    </>
  );
}

/** What the verdicts above speak for, and what they do not. */
export function Coverage({ fleet: { coverage, summary } }: { fleet: FleetOverview }): ReactNode {
  const hasResources = coverage.total + coverage.otherTypes.length > 0;
  if (!hasResources && summary.unmanaged + summary.notCompared === 0) return null;
  return (
    <div
      id={ANCHOR}
      tabIndex={-1}
      className="grid scroll-mt-32 items-start gap-4 rounded-xl lg:auto-cols-fr lg:grid-flow-col"
    >
      {hasResources && <CoveragePanel coverage={coverage} />}
      {summary.unmanaged > 0 && <Unmanaged />}
      {summary.notCompared > 0 && <PartlyCompared />}
    </div>
  );
}

function Unmanaged(): ReactNode {
  const [limit, setLimit] = useState(FIRST_ROWS);
  const query = usePoll({
    queryKey: ['fleet', 'unmanaged', limit],
    queryFn: () => get(`/fleet/unmanaged?limit=${limit}`, UnmanagedPage),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel title={TERMS.unmanaged.label} summary="On the CDN, with nothing to compare it to" actions={<ImportButton />}>
      <GrowingList query={query} onLimit={setLimit}>
        {(service) => (
          <li key={serviceKey(service)} className={ROW}>
            <span className="min-w-0">
              <span className="mr-2 font-medium">{service.name}</span>{' '}
              <code className="text-muted text-xs">{service.id}</code>
              {service.note && <span className="block text-muted text-xs">{service.note}</span>}
            </span>
            <span className="shrink-0 text-muted">{SERVING[service.serving].label}</span>
          </li>
        )}
      </GrowingList>
    </Panel>
  );
}

function PartlyCompared(): ReactNode {
  const [limit, setLimit] = useState(FIRST_ROWS);
  const query = useFleetPage({ has: 'uncompared', limit });
  return (
    <Panel title="Partly compared" summary="Each service says what and why">
      <GrowingList query={query} onLimit={setLimit}>
        {({ provider, id, name, notComparedCount }) => (
          <li key={serviceKey({ provider, id })} className={ROW}>
            <ServiceLink service={{ provider, id, name }} className="min-w-0" />
            <span className="shrink-0 text-muted tabular-nums">{notComparedCount} not compared</span>
          </li>
        )}
      </GrowingList>
    </Panel>
  );
}
