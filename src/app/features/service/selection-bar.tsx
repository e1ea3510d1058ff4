import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { OfferButton } from '../../components/offer-button.tsx';
import { KeepLiveButton } from './keep-live-button.tsx';
import { offerFor, type Selection } from './use-selection.ts';

/** Stays in view for as long as the differences do. Its margin keeps it off their heading. */
export function SelectionBar({ view, selection }: { view: ServiceView; selection: Selection }): ReactNode {
  const { subjects, ticked, tick } = selection;
  if (subjects.length === 0) return null;
  const offer = offerFor(ticked, view.report);
  return (
    <fieldset
      aria-label="Selection"
      className="sticky bottom-2 z-10 mt-14 flex min-w-0 flex-wrap items-center justify-between gap-x-4 gap-y-2 rounded-xl border border-line-strong bg-surface px-4 py-2.5 shadow-float"
    >
      <p className="flex min-w-0 flex-wrap items-baseline gap-x-3">
        <span role="status" className="font-medium tabular-nums">
          {ticked.length.toLocaleString()} of {subjects.length.toLocaleString()} selected
        </span>
        {ticked.length < subjects.length && (
          <button type="button" className="link" onClick={() => tick(subjects, true)}>
            Select all
          </button>
        )}
        {ticked.length > 0 && (
          <button type="button" className="link" onClick={() => tick(subjects, false)}>
            Clear
          </button>
        )}
        {offer ? (
          <span className="text-muted max-lg:hidden">What is not selected stays as it is live.</span>
        ) : (
          <span className="text-muted">No one repair covers all of these. Select fewer.</span>
        )}
      </p>
      <div className="flex flex-wrap gap-2">
        {ticked.length > 0 && <KeepLiveButton service={view.report} subjects={ticked} />}
        {offer && (
          <OfferButton
            service={view.report}
            offer={{ ...offer, label: 'Restore selected' }}
            selection={ticked}
            isPrimary
            readOnlyReason={view.readOnlyReason}
          />
        )}
      </div>
    </fieldset>
  );
}
