import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { FleetSummary } from '../../../api/fleet.ts';
import { chosenIn, toggled } from '../../../api/fleet-filter.ts';
import { HEALTHS, type Health } from '../../../core/diff/verdict.ts';
import { TERMS } from '../../../core/text/terms.ts';
import { Hint } from '../../components/hint.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { HEALTH } from '../../lib/status.ts';
import type { FilterProps } from './filter.ts';

const MEANINGS: Partial<Record<Health, string>> = { drifted: TERMS.drift.meaning, flagged: TERMS.flagged.meaning };

export function HealthCounts({ byHealth, filter, onFilter }: FilterProps & Pick<FleetSummary, 'byHealth'>): ReactNode {
  return (
    <fieldset aria-label="Filter by health" className="grid min-w-0 grid-cols-5 gap-1.5 md:gap-3">
      {HEALTHS.map((health) => {
        const look = HEALTH[health];
        const amount = byHealth[health];
        const tone = amount > 0 ? look.tone : 'neutral';
        const isChosen = chosenIn(filter, 'health').includes(health);
        return (
          <Hint key={health} content={MEANINGS[health] ?? look.meaning} showsOnPress>
            <button
              type="button"
              data-tone={tone}
              aria-label={`${amount} ${look.label.toLowerCase()}`}
              aria-pressed={isChosen}
              onClick={() => onFilter(toggled(filter, 'health', health))}
              className={clsx(
                'flex items-center gap-x-3.5 rounded-xl border py-1.5 shadow-card aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent max-lg:flex-col lg:px-4 lg:py-3 lg:text-left',
                tone === 'danger' ? 'border-tone-fill/45 bg-tone-wash' : 'bg-surface hover:border-line-strong',
              )}
            >
              <span
                className={clsx(
                  'font-semibold text-xl tabular-nums lg:text-3xl',
                  amount === 0 && 'text-muted',
                  tone === 'danger' && 'text-tone',
                )}
              >
                {amount.toLocaleString()}
              </span>
              <span className="min-w-0">
                <span className="flex items-center gap-x-1.5 whitespace-nowrap font-medium max-sm:gap-x-0.5 max-sm:text-[0.6875rem]/4">
                  <StatusIcon look={{ icon: look.icon, tone }} className="size-3 sm:size-3.5" />
                  {look.label}
                </span>
                <span className="block truncate text-muted text-xs max-xl:hidden">{look.meaning}</span>
              </span>
            </button>
          </Hint>
        );
      })}
    </fieldset>
  );
}
