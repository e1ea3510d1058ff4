import type { ReactNode } from 'react';
import { formatPath } from '../../../core/difference.ts';
import { type ResourceReport, type ServiceReport, subjectOf } from '../../../core/report.ts';
import { CappedList } from '../../components/capped.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { count } from '../../lib/format.ts';

const ROW = 'px-4 py-2.5';

/** What is worth knowing but is not drift. */
export function Footnotes({ report: { notes, resources } }: { report: ServiceReport }): ReactNode {
  const accepted = resources.flatMap(({ key, accepted }) =>
    accepted.map((finding) => ({ ...finding, key: subjectOf(key, finding) })),
  );
  const skipped = resources.flatMap(skippedIn);
  return (
    <>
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
        <Panel title="Accepted findings" summary="Still true, and intended">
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
      <Panel title="Not compared">
        {skipped.length === 0 && (
          <PanelNote>Nothing is left out of its {count(resources.length, 'resource')}.</PanelNote>
        )}
        <CappedList items={skipped} limit={5}>
          {({ key, name, reason }) => (
            <li key={key} className={ROW}>
              <code className="wrap-anywhere font-medium text-xs/5">{name}</code>
              <p className="text-muted">{reason}</p>
            </li>
          )}
        </CappedList>
      </Panel>
    </>
  );
}

function skippedIn({
  key,
  address,
  status,
  reason,
  notCompared,
}: ResourceReport): { key: string; name: string; reason?: string }[] {
  if (status === 'unknown' || status === 'not-compared') return [{ key, name: address, reason }];
  return notCompared.map((field) => ({
    key: subjectOf(key, field),
    name: formatPath(field.path) || address,
    reason: field.reason,
  }));
}
