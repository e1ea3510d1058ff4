import { type ReactNode, useState } from 'react';
import type { Affected } from '../../api/belonging.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef } from '../../core/diff/report.ts';

const MOST_PER_CLICK = 200;

interface Props {
  affected: Affected;
  /** How many are named before anyone asks. */
  limit: number;
  children?(service: ServiceRef & { name: string }): ReactNode;
}

/** The names of a shared resource's services, in running text. */
export function AffectedServices({ affected, limit, children = ({ name }) => name }: Props): ReactNode {
  const { services, hasOthers } = affected;
  const [shown, setShown] = useState(limit);
  const hidden = services.length - shown;
  return (
    <span className="wrap-anywhere">
      {services.slice(0, shown).map((service, index) => (
        <span key={serviceKey(service)}>
          {index > 0 && ', '}
          {children(service)}
        </span>
      ))}
      {hidden > 0 && (
        <>
          {' and '}
          <button type="button" className="link" onClick={() => setShown(shown + MOST_PER_CLICK)}>
            {hidden.toLocaleString()} more
          </button>
        </>
      )}
      {hasOthers && `${services.length > 0 ? ', and ' : ''}services that your role may not see`}
    </span>
  );
}
