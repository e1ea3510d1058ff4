import type { ReactNode } from 'react';
import type { FleetView } from '../../../api/views.ts';
import { serviceKey } from '../../../core/diff/report.ts';
import { count } from '../../../core/text/words.ts';
import { CappedList } from '../../components/capped.tsx';
import { Panel } from '../../components/panel.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { SERVING } from '../../components/verdict.tsx';
import type { Fleet } from '../../lib/queries.ts';
import { ImportButton } from './import-button.tsx';

const ROW = 'flex items-center justify-between gap-4 px-4 py-2';

const ANCHOR = 'coverage';

/** The counts in a few words, leading to the lists below the services. */
export function CoverageLink({ fleet: { unmanaged, unsupported, summary } }: { fleet: Fleet }): ReactNode {
  const counts = Object.entries({
    unmanaged: unmanaged.length,
    'not compared': unsupported.reduce((sum, { count }) => sum + count, summary.notCompared),
  }).filter(([, amount]) => amount > 0);
  if (counts.length === 0) return null;
  return (
    <>
      <span className="max-sm:invisible max-sm:block max-sm:h-0"> · </span>
      <button type="button" className="link" onClick={() => document.getElementById(ANCHOR)?.focus()}>
        {counts.map(([what, amount]) => `${amount.toLocaleString()} ${what}`).join(', ')}
      </button>
    </>
  );
}

/** What the verdicts above do not speak for. */
export function Coverage({ fleet: { unmanaged, unsupported, services } }: { fleet: FleetView }): ReactNode {
  const partlyCompared = services.filter(({ notComparedCount }) => notComparedCount > 0);
  if (unmanaged.length + unsupported.length + partlyCompared.length === 0) return null;
  return (
    <div
      id={ANCHOR}
      tabIndex={-1}
      className="grid scroll-mt-32 items-start gap-4 rounded-xl lg:auto-cols-fr lg:grid-flow-col"
    >
      {unmanaged.length > 0 && (
        <Panel title="Unmanaged" summary="In the account, but in no state" actions={<ImportButton />}>
          <CappedList items={unmanaged} limit={5}>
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
          </CappedList>
        </Panel>
      )}
      {unsupported.length > 0 && (
        <Panel title="Not compared" summary="Types that Driftline does not read">
          <CappedList items={unsupported} limit={5}>
            {({ type, count: amount }) => (
              <li key={type} className={ROW}>
                <code className="min-w-0 text-xs/5">{type}</code>
                <span className="shrink-0 text-muted tabular-nums">{count(amount, 'resource')}</span>
              </li>
            )}
          </CappedList>
        </Panel>
      )}
      {partlyCompared.length > 0 && (
        <Panel title="Partly compared" summary="Each service says what and why">
          <CappedList items={partlyCompared} limit={5}>
            {({ provider, id, name, notComparedCount }) => (
              <li key={serviceKey({ provider, id })} className={ROW}>
                <ServiceLink service={{ provider, id, name }} className="min-w-0" />
                <span className="shrink-0 text-muted tabular-nums">{notComparedCount} not compared</span>
              </li>
            )}
          </CappedList>
        </Panel>
      )}
    </div>
  );
}
