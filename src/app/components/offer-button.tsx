import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Offer, ServiceRef } from '../../core/diff/report.ts';
import { useRepairLauncher } from '../lib/repair-launcher.ts';
import { Button } from './button.tsx';

interface Props {
  service: ServiceRef;
  offer: Offer;
  /** Some of the offer's `selectable`, to repair just those. */
  selection?: string[];
  isPrimary: boolean;
  readOnlyReason: string | undefined;
}

/** Opens a repair's confirmation. Pressing it never writes to a CDN. */
export function OfferButton({
  service: { provider, id },
  offer,
  selection,
  isPrimary,
  readOnlyReason,
}: Props): ReactNode {
  const launcher = useRepairLauncher();
  if (readOnlyReason) {
    return (
      <Button disabledBecause={readOnlyReason} data-shortcut="repair">
        <Lock />
        {offer.label}
      </Button>
    );
  }
  return (
    <Button
      variant={isPrimary ? 'primary' : 'secondary'}
      disabled={selection?.length === 0}
      data-shortcut="repair"
      aria-haspopup="dialog"
      onClick={() => launcher.prepare({ service: { provider, id }, offer: offer.id, selection })}
    >
      {offer.label}
    </Button>
  );
}

/** The same reason in plain sight, so that nobody has to try a button to learn it. */
export function ReadOnlyNote({ reason }: { reason: string | undefined }): ReactNode {
  if (!reason) return null;
  return (
    <p className="flex gap-2 border-t bg-sunken px-4 py-2.5 text-muted">
      <Lock className="mt-0.75 size-3.5" />
      {reason}
    </p>
  );
}
