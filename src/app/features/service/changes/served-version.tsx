import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { Visible } from '../../../components/diff/pieces.tsx';
import { activatorOf } from './activator.ts';

/** What is known of the served version, for a change that no record ties to an act. It blames nobody. */
export function ServedVersion({ view }: { view: ServiceView }): ReactNode {
  const { versions, authorsNote } = view.report;
  const by = activatorOf(view);
  const isOnAnotherCard = view.changes.some(({ cause }) => cause?.version === versions.served);
  // The status line has the version alone.
  if (!versions.served || isOnAnotherCard || !(by || authorsNote)) return null;
  return (
    <p className="wrap-anywhere max-w-4xl text-muted">
      <span className="font-semibold text-ink">{versions.served}</span> is served{by && `, activated by ${by}`}.{' '}
      {authorsNote && (
        <>
          {authorsNote.by ?? 'Its author'} wrote on it:{' '}
          <span className="text-ink">
            “<Visible text={authorsNote.note} />”
          </span>
          .{' '}
        </>
      )}
      Whether it brought these problems is not known.
    </p>
  );
}
