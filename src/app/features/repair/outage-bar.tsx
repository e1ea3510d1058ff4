import { useParams } from '@tanstack/react-router';
import { type ReactNode, useSyncExternalStore } from 'react';
import { serviceKey } from '../../../core/diff/report.ts';
import { OfferButton } from '../../components/offer-button.tsx';
import { useFleetPage } from '../../lib/queries.ts';

/** On a phone, an outage's repair is below the first screen. This puts it under the thumb when the page opens. */
export function OutageBar(): ReactNode {
  const { provider, id } = useParams({ strict: false });
  const { data, error, isBehind } = useFleetPage(provider && id ? { key: serviceKey({ provider, id }) } : undefined);
  const row = id === undefined || isBehind ? undefined : data?.services[0];
  // Further down, the page has the same button, and a bar of its own in this place.
  const isNearTheTop = useSyncExternalStore(onScroll, () => scrollY < innerHeight / 3);
  if (!isNearTheTop || error || row?.verdicts.health !== 'down' || !row.offer || row.readOnlyReason) return null;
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
      <OfferButton service={row} offer={row.offer} isPrimary readOnlyReason={undefined} />
    </section>
  );
}

function onScroll(listener: () => void): () => void {
  addEventListener('scroll', listener);
  return () => removeEventListener('scroll', listener);
}
