import type { ReactNode } from 'react';
import type { Hold } from '../../../core/hold.ts';
import { formatExactly, formatMoment } from '../../lib/format.ts';

export function HoldTerms({ hold: { owner, reason, until } }: { hold: Hold }): ReactNode {
  return (
    <span className="wrap-anywhere min-w-0">
      Held by <span className="font-medium">{owner}</span> until{' '}
      {until === 'change' ? (
        'the value changes'
      ) : (
        <time dateTime={new Date(until).toISOString()} title={formatExactly(until)}>
          {formatMoment(until)}
        </time>
      )}
      : <q className="italic">{reason}</q>
    </span>
  );
}
