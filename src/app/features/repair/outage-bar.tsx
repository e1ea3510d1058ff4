import { useParams, useSearch } from '@tanstack/react-router';
import { type ReactNode, useSyncExternalStore } from 'react';
import { labelOnChange } from '../../../core/change/repairs.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { OfferButton } from '../../components/offer-button.tsx';
import { useFleetPage } from '../../lib/queries.ts';
import { viewIn } from '../../lib/service-views.ts';

/** On a phone, puts an outage's repair under the thumb in the views of a service that have no button for it. */
export function OutageBar(): ReactNode {
  const { provider, id } = useParams({ strict: false });
  const { data, error, isBehind } = useFleetPage(provider && id ? { key: serviceKey({ provider, id }) } : undefined);
  const row = id === undefined || isBehind ? undefined : data?.services[0];
  const hasOwnButton = useSearch({ strict: false, select: viewIn }) === 'changes';
  // Further down, it would cover what is being read.
  const isNearTheTop = useSyncExternalStore(onScroll, () => scrollY < innerHeight / 3);
  if (hasOwnButton || !isNearTheTop) return null;
  if (error || row?.verdicts.health !== 'down' || !row.offer || row.readOnlyReason) return null;
  return (
    <section
      aria-label="Outage"
      data-tone="danger"
      className="fixed inset-x-3 bottom-3 z-20 flex items-center gap-3 rounded-xl border border-tone-fill/45 bg-tone-wash py-2 pr-2 pl-3.5 shadow-float sm:hidden [&_button]:min-h-11 [&_button]:px-5"
    >
      <p className="min-w-0 flex-1">
        <strong className="block truncate font-semibold text-tone">{row.name} is down</strong>
        <span className="text-muted text-xs">Opens a review first</span>
      </p>
      <OfferButton
        service={row}
        offer={{ ...row.offer, label: labelOnChange(row.offer) }}
        isPrimary
        readOnlyReason={undefined}
      />
    </section>
  );
}

function onScroll(listener: () => void): () => void {
  addEventListener('scroll', listener);
  return () => removeEventListener('scroll', listener);
}
