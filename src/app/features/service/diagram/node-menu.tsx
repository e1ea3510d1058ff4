import { Ellipsis, Lock } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import type { Offer, ServiceRef } from '../../../../core/diff/report.ts';
import { useRepairLauncher } from '../../../lib/repair-launcher.ts';

interface Props {
  service: ServiceRef;
  label: string;
  offers: readonly Offer[];
  readOnlyReason: string | undefined;
  tabIndex: number;
  onOpenChange(isOpen: boolean): void;
}

/** Changes that may be asked of one node. Choosing one opens its confirmation, and never writes to a CDN. */
export function NodeMenu({
  service: { provider, id },
  label,
  offers,
  readOnlyReason,
  tabIndex,
  onOpenChange,
}: Props): ReactNode {
  const launcher = useRepairLauncher();
  const trigger = useRef<HTMLButtonElement>(null);
  const chosen = useRef<string>(undefined);

  // The dialog gives the focus back to whatever had it, so it opens only once that is the button and not the menu.
  const openChosen = (event: Event): void => {
    if (chosen.current === undefined) return;
    event.preventDefault();
    trigger.current?.focus();
    launcher.prepare({ service: { provider, id }, offer: chosen.current });
    chosen.current = undefined;
  };

  return (
    <DropdownMenu.Root modal={false} onOpenChange={onOpenChange}>
      <DropdownMenu.Trigger
        ref={trigger}
        tabIndex={tabIndex}
        aria-label={`Change ${label}`}
        className="relative -mr-1.5 grid @4xl:size-6 size-8 shrink-0 place-items-center rounded-md text-muted hover:bg-line hover:text-ink aria-expanded:bg-line aria-expanded:text-ink"
      >
        <Ellipsis />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          onCloseAutoFocus={openChosen}
          className="z-30 max-h-(--radix-dropdown-menu-content-available-height) w-72 overflow-y-auto rounded-lg border border-line-strong bg-surface p-1 shadow-float outline-none motion-safe:animate-appear"
        >
          {offers.map((offer) => (
            <DropdownMenu.Item
              key={offer.id}
              disabled={Boolean(readOnlyReason)}
              onSelect={() => {
                chosen.current = offer.id;
              }}
              className="wrap-anywhere cursor-pointer rounded-md px-2.5 py-1.5 outline-none data-disabled:cursor-not-allowed data-highlighted:bg-line/70 data-disabled:text-muted"
            >
              <p className="font-medium">{offer.label}</p>
              <p className="text-muted text-xs">{offer.problem}</p>
            </DropdownMenu.Item>
          ))}
          <p className="-mx-1 mt-1 -mb-1 flex gap-1.5 border-t bg-sunken px-3.5 py-2 text-muted text-xs">
            {readOnlyReason && <Lock className="mt-0.5 size-3" />}
            {readOnlyReason ?? 'Nothing is written until you confirm.'}
          </p>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
