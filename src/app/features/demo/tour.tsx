import { Link, useNavigate, useParams } from '@tanstack/react-router';
import clsx from 'clsx';
import { ArrowRight, CircleCheck, CircleMinus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DemoView, HotfixView, IncidentView } from '../../../api/demo.ts';
import { Button } from '../../components/button.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { HotfixStop } from './hotfix-stop.tsx';
import { CloseButton, Part } from './parts.tsx';
import { type StopName, usePlace } from './place.ts';
import { STOPS } from './stops.ts';

const ENDS = {
  repaired: { tone: 'good', icon: CircleCheck, label: 'You repaired it', text: 'A fresh read of the CDN confirms it.' },
  closed: { tone: 'neutral', icon: CircleMinus, label: 'It is closed', text: 'It ended without a repair.' },
} as const;

const HOTFIX_STATUS: Record<HotfixView['stage'], IncidentView['status']> = {
  drifted: 'open',
  open: 'open',
  merged: 'open',
  applied: 'repaired',
  gone: 'closed',
};

interface Stop extends Pick<IncidentView, 'service' | 'status'> {
  name: StopName;
}

interface Props {
  demo: DemoView;
  onClose(): void;
  onEnd(): void;
}

export function Tour({ demo: { incidents, hotfix }, onClose, onEnd }: Props): ReactNode {
  const navigate = useNavigate();
  const chosen = usePlace(({ incident }) => incident);
  const last: Stop = { name: 'hotfix', service: hotfix.service, status: HOTFIX_STATUS[hotfix.stage] };
  const stops: Stop[] = [...incidents, last];
  const current = stops.find(({ name }) => name === chosen) ?? stops[0] ?? last;
  const incident = incidents.find(({ name }) => name === current.name);
  const next = stops[stops.indexOf(current) + 1];
  const goTo = ({ name, service: { provider, id } }: Stop): void => {
    usePlace.setState({ incident: name });
    void navigate({ to: '/services/$provider/$id', params: { provider, id } });
  };

  return (
    <section aria-label="Tour" className="grid grid-cols-[1fr_auto] items-center gap-x-4 gap-y-2 lg:gap-y-3">
      <ol aria-label="Incidents" className="flex flex-wrap gap-1.5">
        {stops.map((stop, index) => (
          <StopLink key={stop.name} stop={stop} number={index + 1} isCurrent={stop === current} />
        ))}
      </ol>
      <CloseButton label="Close the tour" onClose={onClose} />
      <div className="col-span-2 grid gap-x-8 gap-y-2 lg:grid-cols-[1fr_1fr_1fr_auto]">
        <div aria-live="polite" className="contents">
          {incident ? <IncidentStop incident={incident} /> : <HotfixStop hotfix={hotfix} />}
        </div>
        <Button
          variant={current.status === 'open' ? 'secondary' : 'primary'}
          onClick={() => (next ? goTo(next) : onEnd())}
          className="self-end justify-self-start"
        >
          {next ? 'Next incident' : 'Cause your own'}
          <ArrowRight />
        </Button>
      </div>
    </section>
  );
}

interface StopLinkProps {
  stop: Stop;
  number: number;
  isCurrent: boolean;
}

function StopLink({ stop: { name, service, status }, number, isCurrent }: StopLinkProps): ReactNode {
  return (
    <li aria-current={isCurrent ? 'step' : undefined}>
      <Link
        to="/services/$provider/$id"
        params={{ provider: service.provider, id: service.id }}
        aria-label={`Incident ${number}: ${service.name}, ${status}`}
        onClick={() => usePlace.setState({ incident: name })}
        className={clsx(
          'flex h-8 min-w-8 items-center justify-center gap-1.5 whitespace-nowrap rounded-full border px-2.5 font-medium',
          isCurrent ? 'border-accent bg-surface shadow-card' : 'border-line-strong text-muted hover:text-ink',
        )}
      >
        {status === 'open' ? number : <StatusIcon look={ENDS[status]} />}
        <span className={clsx(!isCurrent && 'max-sm:hidden')}> {service.name}</span>
      </Link>
    </li>
  );
}

function IncidentStop({ incident }: { incident: IncidentView }): ReactNode {
  const { title, wrong, missed } = STOPS[incident.name];
  return (
    <>
      <Part heading={title}>{wrong}</Part>
      <Part
        heading={
          <>
            Why <code>terraform plan</code> missed it
          </>
        }
      >
        {missed}
      </Part>
      <Advice incident={incident} />
    </>
  );
}

function Advice({ incident: { name, service, status, offer } }: { incident: IncidentView }): ReactNode {
  const isThere = useParams({ strict: false }).id === service.id;
  if (status !== 'open') {
    const end = ENDS[status];
    return (
      <Part
        heading={
          <span className="flex items-center gap-1.5">
            <StatusIcon look={end} /> {end.label}
          </span>
        }
      >
        {end.text} Its Timeline and History keep the record.
      </Part>
    );
  }
  return (
    <Part heading="What to press">
      <ServiceLink className="underline" service={service}>
        {isThere ? `On ${service.name}` : `Open ${service.name}`}
      </ServiceLink>
      {isThere ? ' below, ' : ' and '}
      {offer ? (
        <>
          press <strong className="font-semibold text-ink">{offer}</strong>, then confirm. {STOPS[name].repair}
        </>
      ) : (
        'see why it cannot be repaired just now.'
      )}
    </Part>
  );
}
