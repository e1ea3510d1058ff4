import { Link } from '@tanstack/react-router';
import { Fragment, type ReactNode, useState } from 'react';
import type { AuditLine } from '../../../api/audit.ts';
import { own } from '../../../core/value/json.ts';

const MOST_SUBJECTS = 3;

/** Where the subjects that are no services are. */
const PAGES = { state: '/sources', channel: '/sources', plan: '/review', access: '/access' } as const;

/** Links to the services, or the state, that a story is about. */
export function Subjects({ entries }: { entries: readonly AuditLine[] }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const all = [...new Map(entries.map((entry) => [entry.service, entry])).values()];
  const shown = isWhole ? all : all.slice(0, MOST_SUBJECTS);
  return (
    <>
      {shown.map((entry, index) => (
        <Fragment key={entry.service}>
          {index > 0 && ', '}
          <Subject entry={entry} />
        </Fragment>
      ))}
      {all.length > MOST_SUBJECTS && (
        <button type="button" aria-expanded={isWhole} className="link ml-2" onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Show fewer' : `and ${all.length - MOST_SUBJECTS} more`}
        </button>
      )}
    </>
  );
}

function Subject({ entry: { service, serviceName } }: { entry: AuditLine }): ReactNode {
  const [provider = '', ...rest] = service.split(':');
  const id = rest.join(':');
  if (provider === 'store') return 'The store';
  const page = own(PAGES, provider);
  if (page) {
    return (
      <Link to={page} className="link">
        {id || 'Access'}
      </Link>
    );
  }
  return (
    <Link to="/services/$provider/$id" params={{ provider, id }} className="link">
      {serviceName ?? id}
    </Link>
  );
}
