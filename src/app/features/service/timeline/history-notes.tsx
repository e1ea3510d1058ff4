import { Info, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { isAwaitingScan } from '../../../../core/episode/seen-at.ts';
import { overlaps, type Span } from '../../../lib/spans.ts';

const RECONSTRUCTED =
  'Dotted time was pieced together from the CDN’s and the backend’s records. No scan saw it, so a change that left no record is missing.';

/** How far the past can be trusted. */
export function HistoryNotes({
  view: { history, observations },
  range,
}: {
  view: ServiceView;
  range: Span;
}): ReactNode {
  const hasReconstructed = observations.some(
    (stretch) => stretch.isReconstructed && !isAwaitingScan(stretch) && overlaps(stretch, range),
  );
  const notes = hasReconstructed ? [RECONSTRUCTED, ...history.notes] : history.notes;
  if (notes.length === 0 && !history.isReading) return null;
  return (
    <ul aria-label="About this history" className="space-y-0.5 border-t px-4 py-2 text-muted text-xs/5">
      {history.isReading && (
        <li className="flex gap-1.5">
          <LoaderCircle className="mt-0.75 size-3.5 motion-safe:animate-spin" />
          Still reading the CDN’s records. Earlier changes and their authors may yet appear.
        </li>
      )}
      {notes.map((note) => (
        <li key={note} className="flex gap-1.5">
          <Info className="mt-0.75 size-3.5" />
          <span className="min-w-0">{note}</span>
        </li>
      ))}
    </ul>
  );
}
