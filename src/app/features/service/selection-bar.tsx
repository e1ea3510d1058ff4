import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { OfferButton } from '../../components/offer-button.tsx';
import type { Selection } from './use-selection.ts';

/** Stays in view for as long as the differences do. */
export function SelectionBar({ view, selection }: { view: ServiceView; selection: Selection }): ReactNode {
  const { choices, isTicked, tick } = selection;
  if (choices.length === 0) return null;
  return (
    <div className="sticky bottom-0 z-10 divide-y border-t bg-sunken">
      {choices.map(({ offer, subjects, proposed }) => {
        const ticked = subjects.filter(isTicked);
        return (
          <fieldset
            key={offer.id}
            aria-label={offer.label}
            className="flex min-w-0 items-center justify-between gap-4 px-4 py-2.5"
          >
            <p className="flex min-w-0 flex-wrap items-baseline gap-x-3">
              <span role="status" className="font-medium tabular-nums">
                {choices.length > 1 && `${offer.label}: `}
                {ticked.length} of {subjects.length} selected
              </span>
              {ticked.length + proposed.length > 0 && (
                <button
                  type="button"
                  className="link"
                  onClick={() => (ticked.length > 0 ? tick(subjects, false) : tick(proposed, true))}
                >
                  {ticked.length > 0
                    ? 'Clear'
                    : `Select ${proposed.length === subjects.length ? 'all' : `the ${proposed.length} proposed`}`}
                </button>
              )}
              <span className="text-muted max-md:hidden">What is not selected stays as it is live.</span>
            </p>
            <div className="shrink-0">
              <OfferButton
                service={view.report}
                offer={{ ...offer, label: 'Restore selected' }}
                selection={ticked}
                isPrimary={false}
                readOnlyReason={view.readOnlyReason}
              />
            </div>
          </fieldset>
        );
      })}
    </div>
  );
}
