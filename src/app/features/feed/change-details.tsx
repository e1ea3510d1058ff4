import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { ChangeView, FeedChange } from '../../../api/feed.ts';
import { ErrorCallout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Changes } from '../../components/diff/resource-changes.tsx';
import { changeSides, driftSides, type Sides } from '../../components/diff/sides.ts';
import { Writing } from '../../components/listing.tsx';
import { TimedText } from '../../components/timed-text.tsx';
import { formatSecond } from '../../lib/format.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { useChange } from './api.ts';

const MOST_RECORDS = 6;

export function ChangeDetails({ change }: { change: FeedChange }): ReactNode {
  const { data: view, error } = useChange(change);
  const launcher = useRepairLauncher();
  if (!view) return error ? <ErrorCallout title="The diff could not be loaded" error={error} /> : <Writing />;
  const { service, repair } = change;
  const { records, findings, changes } = view;
  return (
    <div className="divide-y">
      <div className="flex flex-wrap justify-between gap-x-6 gap-y-1 bg-sunken px-4 py-2 text-xs/6">
        <ul className="wrap-anywhere text-muted tabular-nums">
          {records.slice(0, MOST_RECORDS).map(({ at, summary }, index) => (
            <li key={index}>
              {formatSecond(at)} · {summary}
            </li>
          ))}
          {records.length > MOST_RECORDS && <li>and {records.length - MOST_RECORDS} more</li>}
          {records.length === 0 && <li>{formatSecond(change.at)} · The CDN’s records do not name this change</li>}
        </ul>
        <p className="flex items-start gap-4">
          {repair && (
            <button type="button" aria-haspopup="dialog" className="link" onClick={() => launcher.open(repair.id)}>
              Open repair
            </button>
          )}
          {!service.isRetired && (
            <Link
              to="/services/$provider/$id"
              params={{ provider: service.provider, id: service.id }}
              search={{ at: view.seenAt }}
              className="link wrap-anywhere"
            >
              Open {service.name} at that moment
            </Link>
          )}
        </p>
      </div>
      {findings.length > 0 && (
        <CappedList items={findings} limit={3}>
          {({ rule, path, message }) => (
            <li key={`${rule} ${path} ${message}`} className="wrap-anywhere px-4 py-2">
              <TimedText text={message} />
            </li>
          )}
        </CappedList>
      )}
      {changes.length > 0 ? (
        <div>
          <h3 className="sr-only">What changed</h3>
          <Changes changes={changes} sides={sidesOf(change, view)} />
        </div>
      ) : (
        findings.length === 0 && <p className="px-4 py-2 text-muted">{whyNoDiff(change, view)}</p>
      )}
    </div>
  );
}

function sidesOf({ repair }: FeedChange, { isAgainstState }: ChangeView): Sides {
  if (isAgainstState) return driftSides('State', 'Live, as last seen');
  return changeSides('Before', repair && repair.status !== 'succeeded' ? 'Planned' : 'After');
}

function whyNoDiff({ kind }: FeedChange, { isAgainstState }: ChangeView): string {
  if (kind === 'deactivation') return 'It stopped serving. No field changed.';
  return isAgainstState ? 'What it changed is not known.' : 'It changed no field that is compared.';
}
