import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { FleetRow } from '../../../api/views.ts';
import { HEALTHS } from '../../../core/verdict.ts';
import { StatusIcon } from '../../components/status-icon.tsx';
import { HEALTH } from '../../lib/status.ts';
import type { FilterProps } from './filter.ts';

export function HealthCounts({
  services,
  filter,
  onFilter,
}: FilterProps & { services: readonly FleetRow[] }): ReactNode {
  return (
    <fieldset aria-label="Filter by health" className="grid min-w-0 grid-cols-5 gap-1.5 md:gap-3">
      {HEALTHS.map((health) => {
        const look = HEALTH[health];
        const amount = services.filter(({ verdicts }) => verdicts.health === health).length;
        const tone = amount > 0 ? look.tone : 'neutral';
        const isChosen = filter.health === health;
        return (
          <button
            key={health}
            type="button"
            data-tone={tone}
            aria-label={`${amount} ${look.label.toLowerCase()}`}
            aria-pressed={isChosen}
            onClick={() => onFilter({ health: isChosen ? undefined : health })}
            className={clsx(
              'flex items-center gap-x-3.5 rounded-xl border py-2 shadow-card aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent max-lg:flex-col lg:px-4 lg:py-3 lg:text-left',
              tone === 'danger' ? 'border-tone-fill/45 bg-tone-wash' : 'bg-surface hover:border-line-strong',
            )}
          >
            <span
              className={clsx(
                'font-semibold text-2xl tabular-nums lg:text-3xl',
                amount === 0 && 'text-muted/70',
                tone === 'danger' && 'text-tone',
              )}
            >
              {amount}
            </span>
            <span className="min-w-0">
              <span className="flex items-center gap-x-1.5 gap-y-0.5 font-medium max-sm:flex-col-reverse max-sm:text-xs">
                <StatusIcon look={{ icon: look.icon, tone }} className="size-3.5" />
                {look.label}
              </span>
              <span className="block truncate text-muted text-xs max-xl:hidden">{look.meaning}</span>
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}
