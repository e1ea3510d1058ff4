import { ChevronLeft, ChevronRight, type LucideIcon, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { serverNow } from '../../lib/server-clock.ts';
import type { Span } from '../../lib/spans.ts';
import { MOST_HOURS, useRange } from '../../lib/use-range.ts';
import { stepped, type ZoomStep } from '../../lib/zoom-steps.ts';

const BUTTONS: readonly { step: ZoomStep; label: string; key: string; icon: LucideIcon }[] = [
  { step: 'earlier', label: 'Earlier', key: '[', icon: ChevronLeft },
  { step: 'zoom-out', label: 'Zoom out', key: '-', icon: ZoomOut },
  { step: 'zoom-in', label: 'Zoom in', key: '+', icon: ZoomIn },
  { step: 'later', label: 'Later', key: ']', icon: ChevronRight },
];

/** What dragging does, for a keyboard. `shown` is the range that is drawn. */
export function ZoomButtons({ shown }: { shown: Span }): ReactNode {
  const [{ from, to }, { zoom }] = useRange();
  const take = (step: ZoomStep): void => {
    // The chart is drawn a moment after the URL changes, and a second press must not lose the first.
    const range = from === undefined ? shown : { from, to: to ?? shown.to };
    zoom(stepped(range, step, Math.max(serverNow(), shown.to), MOST_HOURS));
  };
  return (
    <fieldset aria-label="Zoom and move" className="-my-1 flex">
      {BUTTONS.map(({ step, label, key, icon: Icon }) => {
        const isDisabled = step === 'later' && from === undefined;
        return (
          <button
            key={step}
            type="button"
            title={`${label} (${key})`}
            aria-label={label}
            aria-disabled={isDisabled}
            data-shortcut={step}
            className="flex size-7 items-center justify-center rounded-md hover:bg-sunken hover:text-ink aria-disabled:opacity-40"
            onClick={() => isDisabled || take(step)}
          >
            <Icon className="size-3.5" />
          </button>
        );
      })}
    </fieldset>
  );
}
