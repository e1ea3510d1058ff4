import { type ReactNode, useMemo } from 'react';
import { summaryOfChanges } from '../../../../core/change/summary.ts';
import type { Mark } from './marks.ts';

/** What an event did, in the one line that alerts and the feed have, and why its author did it. */
export function WhatAndWhy({
  mark: { changes, note, report, by, writtenBy, isPartial },
}: {
  mark: Pick<Mark, 'changes' | 'note' | 'report' | 'by' | 'writtenBy' | 'isPartial'>;
}): ReactNode {
  const did = useMemo(() => changes && summaryOfChanges(changes, report)?.summary, [changes, report]);
  return (
    <>
      {did && !isPartial && <p className="wrap-anywhere font-normal">{did}</p>}
      <AuthorsNote note={note} />
      {writtenBy && !by && <p className="font-normal text-muted">Last edited by {writtenBy}</p>}
    </>
  );
}

export function AuthorsNote({ note }: { note: string | undefined }): ReactNode {
  return (
    note && (
      <p className="wrap-anywhere font-normal text-muted">
        “<bdi>{note}</bdi>”
      </p>
    )
  );
}
