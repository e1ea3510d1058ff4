import clsx from 'clsx';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetOverview, FleetPage } from '../../../api/fleet.ts';
import type { HaltedRepair } from '../../../api/views.ts';
import { unique } from '../../../core/collections.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { Button } from '../../components/button.tsx';
import { Capped } from '../../components/capped.tsx';
import { ReadOnlyNote } from '../../components/offer-button.tsx';
import { StatusTile } from '../../components/status-icon.tsx';
import { useCdnLabel } from '../../lib/queries.ts';
import { withoutGoodNews } from '../../lib/status.ts';
import { leadOf } from './lead.ts';
import { COLUMNS, ServiceRow } from './service-row.tsx';

const HEADINGS = ['Service', 'Status', 'What happened', 'Last 24 h'];

interface Props {
  page: FleetPage;
  fleet: FleetOverview;
  /** The page cannot be renewed, so it shows no good news. */
  isDoubted: boolean;
  onClear(): void;
}

export function ServiceRows({ page: { services, now }, fleet, isDoubted, onClear }: Props): ReactNode {
  const cdnLabel = useCdnLabel();
  if (services.length === 0) return <NoMatch onClear={onClear} />;
  const readOnlyReasons = unique(
    services.map((row) => leadOf(row) ?? row).flatMap(({ offer, readOnlyReason }) => (offer && readOnlyReason) ?? []),
  );
  const haltedOn = (key: string): HaltedRepair | undefined =>
    fleet.halted.find(({ service }) => serviceKey(service) === key) ??
    fleet.halted.find(({ belongsTo }) => belongsTo?.includes(key));
  return (
    <>
      {/* On a phone the rows come first, and a disabled button gives its reason when it is tapped. */}
      <div className="max-lg:order-last">
        <Capped items={readOnlyReasons} limit={3}>
          {(shown) => shown.map((reason) => <ReadOnlyNote key={reason} reason={reason} />)}
        </Capped>
      </div>
      <div
        aria-hidden
        className={clsx(COLUMNS, 'hidden border-t bg-sunken px-4 py-1.5 font-medium text-muted text-xs lg:grid')}
      >
        {HEADINGS.map((heading) => (
          <span key={heading}>{heading}</span>
        ))}
      </div>
      <ul>
        {services.map((row) => (
          <ServiceRow
            key={serviceKey(row)}
            row={isDoubted ? { ...row, verdicts: withoutGoodNews(row.verdicts) } : row}
            cdn={cdnLabel(row.provider)}
            now={now}
            halted={haltedOn(serviceKey(row))}
            isReasonStated={fleet.obstacles.some(({ message }) => row.unknownReason?.includes(message))}
          />
        ))}
      </ul>
    </>
  );
}

function NoMatch({ onClear }: { onClear(): void }): ReactNode {
  return (
    <div className="flex flex-col items-center border-t px-4 py-10 text-center">
      <StatusTile look={{ icon: SearchX, tone: 'neutral' }} />
      <p className="mt-3 font-semibold">No service matches these filters.</p>
      <p className="mb-4 text-muted">Only services that are in a state are listed here.</p>
      <Button onClick={onClear}>Show every service</Button>
    </div>
  );
}
