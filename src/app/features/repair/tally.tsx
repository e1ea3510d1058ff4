import type { ReactNode } from 'react';
import type { Repair } from '../../../core/repair/repair.ts';
import { stepsDone } from '../../../core/repair/repair.ts';
import { count } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { QuietButton } from '../../components/button.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import type { Check } from './api.ts';
import { useLimits } from './use-limits.ts';

/** How far an interrupted repair got, and whether the CDN has been asked about that. */
export function Tally({ repair, check }: { repair: Repair; check: Check }): ReactNode {
  const { plan, journal, checkedAt } = repair;
  const { forbidden } = useLimits(repair);
  const done = stepsDone(repair);
  const unclear = journal.filter(({ status }) => status === 'unclear' || status === 'started').length;
  return (
    <div className="-mt-2 flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1">
      <p className="font-medium tabular-nums">
        {count(done, 'step')} done{unclear > 0 && `, ${unclear} unclear`}, {plan.steps.length - done - unclear} not done
      </p>
      {check.isPending ? (
        <p className="flex items-center gap-1.5 text-muted text-xs [&>svg]:size-3.5">
          <Spinner />
          Checking with the CDN…
        </p>
      ) : (
        <p className="text-muted text-xs">
          {check.error && `Not checked against the CDN. ${check.error.message} `}
          {!check.error && checkedAt !== undefined && (
            <>
              Checked against the CDN <Ago at={checkedAt} />.{' '}
            </>
          )}
          <QuietButton disabledBecause={forbidden} onClick={() => check.mutate()}>
            Check again
          </QuietButton>
        </p>
      )}
    </div>
  );
}
