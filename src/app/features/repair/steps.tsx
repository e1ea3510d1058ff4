import clsx from 'clsx';
import { CirclePause, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Repair } from '../../../core/repair/repair.ts';
import { isUnstarted } from '../../../core/repair/repair.ts';
import type { StepRecord } from '../../../core/repair/step.ts';
import { StatusIcon } from '../../components/status-icon.tsx';
import { hasStopped, STEP_STATUS, waitOf } from '../../lib/repair-status.ts';
import { useElapsed } from '../../lib/server-clock.ts';
import type { Look } from '../../lib/status.ts';
import { Section } from './section.tsx';

/** A step that finishing will try again. */
const STOPPED: Look = { label: 'Not done, stopped here', tone: 'warning', icon: CirclePause };

export function Steps({ repair }: { repair: Repair }): ReactNode {
  const [showsCalls, setShowsCalls] = useState(false);
  const toggle = (
    <button
      type="button"
      className="link text-xs"
      aria-expanded={showsCalls}
      onClick={() => setShowsCalls(!showsCalls)}
    >
      {showsCalls ? 'Hide' : 'Show'} API calls
    </button>
  );
  return (
    <Section title="Steps" action={toggle}>
      <ol>
        {repair.plan.steps.map((step, index) => {
          const record = repair.journal.findLast((entry) => entry.step === step.id);
          const look = record && lookOf(record, repair);
          return (
            <li key={step.id} className="group flex gap-2.5">
              <div className="flex flex-col items-center">
                {look ? (
                  <StatusIcon look={look} className="size-5" />
                ) : (
                  <span className="grid size-5 place-items-center rounded-full bg-line font-medium text-[11px] text-muted">
                    {index + 1}
                  </span>
                )}
                <span className="w-px flex-1 bg-line-strong group-last:hidden" />
              </div>
              <div className="min-w-0 flex-1 pb-2 group-last:pb-0">
                <p className={clsx(!record && !isUnstarted(repair) && 'text-muted')}>{step.summary}</p>
                {showsCalls && <code className="wrap-anywhere block text-muted text-xs/5">{step.call}</code>}
                {step.confirmation && !record && <p className="text-muted text-xs/5">Asks you again before it runs.</p>}
                {record?.note && record.note !== repair.message && (
                  <p data-tone={record.isWarning ? 'warning' : 'neutral'} className="flex gap-1.5 text-tone text-xs/5">
                    {record.isWarning && <TriangleAlert className="mt-0.75 size-3.5" />}
                    {record.note}
                  </p>
                )}
              </div>
              {!look && hasStopped(repair) && <span className="shrink-0 text-muted text-xs/5">Not done</span>}
              {look && (
                <span data-tone={look.tone} className="shrink-0 text-tone text-xs/5">
                  {record && record === waitOf(repair)?.record ? <Waiting since={record.startedAt} /> : look.label}
                </span>
              )}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

function Waiting({ since }: { since: number }): ReactNode {
  return (
    <span role="timer" className="tabular-nums">
      Waiting {useElapsed(since)}
    </span>
  );
}

/** A step that was started by a repair that is no longer running was cut short, and must not keep spinning. */
function lookOf({ status }: StepRecord, repair: Repair): Look {
  if (status === 'failed' && repair.status === 'interrupted') return STOPPED;
  if (status === 'asked' && repair.status !== 'paused')
    return repair.status === 'running' ? STEP_STATUS.started : STOPPED;
  return STEP_STATUS[status === 'started' && repair.status !== 'running' ? 'unclear' : status];
}
