import type { ReactNode } from 'react';
import type { Hold } from '../../../core/episode/hold.ts';
import { HostLink } from '../../components/host-link.tsx';
import { Reason } from '../../components/reason.tsx';
import { formatExactly, formatMoment } from '../../lib/format.ts';
import { useTimeZone } from '../../lib/preferences.ts';

export function HoldTerms({ hold: { owner, reason, until, ending, request } }: { hold: Hold }): ReactNode {
  useTimeZone();
  // A request's hold begins its reason by naming the request, which the link does here.
  const words = request ? /: (.*)/s.exec(reason)?.[1] : reason;
  return (
    <span className="wrap-anywhere min-w-0">
      {ending ? 'Was held' : 'Held'} by <span className="font-medium">{owner}</span>
      {request && (
        <>
          {' for '}
          <HostLink url={request.url} className="font-medium">
            {request.name}
          </HostLink>
        </>
      )}
      {ending && ', meant to last'} until{' '}
      {until === 'change' ? (
        'the value changes'
      ) : (
        <time dateTime={new Date(until).toISOString()} title={formatExactly(until)}>
          {formatMoment(until)}
        </time>
      )}
      {words && (
        <>
          : <Reason text={words} />
        </>
      )}
    </span>
  );
}
