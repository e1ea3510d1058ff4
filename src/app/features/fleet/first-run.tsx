import { Link } from '@tanstack/react-router';
import { Check, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FleetOverview } from '../../../api/fleet.ts';
import type { FleetRow } from '../../../api/views.ts';
import { unique } from '../../../core/collections.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { count } from '../../../core/text/words.ts';
import { Address } from '../../components/address.tsx';
import { Badge } from '../../components/badge.tsx';
import { Panel } from '../../components/panel.tsx';
import { useCdnLabel, useFleetPage } from '../../lib/queries.ts';
import { rowsInWords } from '../../lib/row-counts.ts';
import { Coverage } from './coverage.tsx';
import { Credentials } from './credentials.tsx';
import { Faults } from './faults.tsx';
import { GrowingList } from './growing-list.tsx';

const MOST_HOSTNAMES = 3;

export function FirstRun({ fleet }: { fleet: FleetOverview }): ReactNode {
  const { summary, stateNames, unconnected, obstacles } = fleet;
  const [limit, setLimit] = useState(10);
  const services = useFleetPage({ limit });
  const cdns = new Intl.ListFormat('en-GB').format(unique(unconnected.map(({ label }) => label)));
  return (
    <div className="space-y-4">
      <header className="pb-1">
        <h1 className="font-semibold text-2xl tracking-tight">Connect {cdns}</h1>
        <p className="mt-0.5 text-muted">
          Nothing has been compared yet. With credentials, Driftline shows where live differs from state.
        </p>
      </header>
      <Faults obstacles={obstacles.filter(({ scope }) => scope === 'state')} unconnected={[]} />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <Panel title="Set up">
          <ol className="space-y-5 p-4">
            <Step mark={<Check className="size-3.5" />} isDone title="Your state is read">
              Driftline found {rowsInWords(summary)} in{' '}
              <Link to="/sources" className="link underline">
                {count(stateNames.length, 'state')}
              </Link>
              .
            </Step>
            {unconnected.map((connection, index) => (
              <Step key={connection.name} mark={index + 2} title={`Give credentials for ${connection.name}`}>
                <Credentials connection={connection} />
              </Step>
            ))}
            <Step mark={unconnected.length + 2} title="Restart Driftline">
              Run the same command again in that shell, and open the link that it prints.
              {unconnected.length > 1 && ' One CDN is enough to begin.'}
            </Step>
          </ol>
          <p className="flex gap-2 border-t bg-sunken px-4 py-2.5 text-muted">
            <ShieldCheck className="mt-0.5" />A scan only reads, and credentials never reach the browser.
          </p>
        </Panel>
        <Panel title="Services" summary="As state describes them">
          <GrowingList query={services} onLimit={setLimit}>
            {(row) => <StateRow key={serviceKey(row)} row={row} />}
          </GrowingList>
        </Panel>
      </div>
      <Coverage fleet={fleet} />
    </div>
  );
}

interface StepProps {
  mark: ReactNode;
  title: string;
  isDone?: boolean;
  children: ReactNode;
}

function Step({ mark, title, isDone, children }: StepProps): ReactNode {
  return (
    <li className="flex gap-3">
      <span
        aria-hidden
        data-tone={isDone ? 'good' : 'accent'}
        className="grid size-6 shrink-0 place-items-center rounded-full bg-tone-fill/15 font-semibold text-tone text-xs"
      >
        {mark}
      </span>
      <div className="min-w-0 flex-1">
        <h3 className="py-0.5 font-semibold">{title}</h3>
        <div className="text-muted">{children}</div>
      </div>
    </li>
  );
}

function StateRow({ row }: { row: FleetRow }): ReactNode {
  const { provider, id, name, kind, hostnames, addresses } = row;
  const cdnLabel = useCdnLabel();
  const more = hostnames.length - MOST_HOSTNAMES;
  return (
    <li data-triage className="relative px-4 py-2.5 focus-within:bg-sunken hover:bg-sunken">
      <div className="flex items-center justify-between gap-3">
        <Link
          to="/services/$provider/$id"
          params={{ provider, id }}
          className="truncate font-semibold after:absolute after:inset-0"
        >
          {name}
        </Link>
        <Badge>Not checked</Badge>
      </div>
      <p className="text-muted text-xs/5">
        {cdnLabel(provider)} · {hostnames.slice(0, MOST_HOSTNAMES).join(', ') || kind}
        {more > 0 && ` and ${more} more`}
      </p>
      <p className="text-muted text-xs/5">
        {addresses[0] && <Address address={addresses[0]} />}
        {addresses.length > 1 && ` and ${count(addresses.length - 1, 'more resource')}`}
      </p>
    </li>
  );
}
