import type { ReactNode } from 'react';
import { unique } from '../../../core/collections.ts';
import { checksNotMade, skippedFields } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import type { Path } from '../../../core/value/value.ts';
import { CappedList } from '../../components/capped.tsx';
import { FieldPath } from '../../components/diff/diff-table.tsx';
import { Panel } from '../../components/panel.tsx';

import { splitAddress } from '../../lib/address.ts';

const ROW = 'px-4 py-2.5';

/** What is worth knowing but is not drift. */
export function Footnotes({ report: { notes, resources } }: { report: ServiceReport }): ReactNode {
  const accepted = resources.flatMap(({ key, accepted }) =>
    accepted.map((finding) => ({ ...finding, key: subjectOf(key, finding) })),
  );
  const skipped = resources.flatMap(skippedIn);
  const unchecked = unique(resources.flatMap(checksNotMade).map(({ reason }) => reason));
  return (
    <>
      {unchecked.length > 0 && (
        <Panel title="Checks not made" summary="What they found before stays open">
          <CappedList items={unchecked} limit={5}>
            {(reason) => (
              <li key={reason} className={ROW}>
                {reason}
              </li>
            )}
          </CappedList>
        </Panel>
      )}
      {notes.length > 0 && (
        <Panel title="Notes" summary="Not drift">
          <CappedList items={notes} limit={5}>
            {(note) => (
              <li key={note} className={ROW}>
                {note}
              </li>
            )}
          </CappedList>
        </Panel>
      )}
      {accepted.length > 0 && (
        <Panel title="Accepted" summary="Still true, and intended">
          <CappedList items={accepted} limit={5}>
            {({ key, title, message }) => (
              <li key={key} className={ROW}>
                <p className="font-medium">{title}</p>
                <p className="text-muted">{message}</p>
              </li>
            )}
          </CappedList>
        </Panel>
      )}
      {skipped.length > 0 && (
        <Panel title="Not compared" summary="Driftline cannot tell whether these have changed">
          <CappedList items={skipped} limit={5}>
            {({ key, address, path, reason }) => (
              <li key={key} className={ROW}>
                <FieldPath path={[splitAddress(address).name, ...path]} />
                <p className="text-muted">{reason}</p>
              </li>
            )}
          </CappedList>
        </Panel>
      )}
    </>
  );
}

interface Skipped {
  key: string;
  address: string;
  /** Empty when it is about the resource as a whole. */
  path: Path;
  reason?: string;
}

function skippedIn({ key, address, status, reason, notCompared }: ResourceReport): Skipped[] {
  const fields = skippedFields({ notCompared }).map((field) => ({ ...field, key: subjectOf(key, field), address }));
  return status === 'unknown' || status === 'not-compared' ? [{ key, address, path: [], reason }, ...fields] : fields;
}
