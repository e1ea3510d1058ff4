import type { ReactNode } from 'react';
import { mayHaveTakenEffect, type Repair, type RepairStatus } from '../../../core/repair.ts';
import { Callout } from '../../components/callout.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { changeSides, driftSides } from '../../components/diff/sides.ts';
import { REPAIR_STATUS, stepsDone } from '../../lib/repair-status.ts';
import { Changes, CodeChanges, Undo } from './plan-sections.tsx';
import { Framed, Section } from './section.tsx';
import { Steps } from './steps.tsx';

const HEADINGS: Record<RepairStatus, string> = {
  prepared: 'Waiting for confirmation',
  cancelled: 'Cancelled. Nothing was written',
  lapsed: 'Nothing was written',
  running: 'Repairing',
  paused: 'The next step needs your confirmation',
  interrupted: 'The repair stopped part way',
  abandoned: 'Abandoned',
  failed: 'The repair failed',
  succeeded: 'Repaired',
};

/** A repair once it has left review: how far it got, and how it ended. */
export function Progress({ repair }: { repair: Repair }): ReactNode {
  const { status, plan, moved } = repair;
  const hasWarnings = repair.journal.some(({ isWarning }) => isWarning);
  const { tone, icon } = REPAIR_STATUS[status];
  const hasStopped = status === 'failed' || status === 'interrupted' || status === 'abandoned';
  const isQualified = status === 'succeeded' && hasWarnings;
  return (
    <>
      <Callout
        role="status"
        tone={isQualified ? 'warning' : tone}
        icon={icon}
        title={isQualified ? 'Repaired, with a warning below' : HEADINGS[status]}
      >
        <p>{explain(repair)}</p>
        {hasStopped && <p className="mt-1.5 font-medium">{aftermathOf(repair)}</p>}
      </Callout>
      {moved.length > 0 && (
        <Section title="What moved">
          <Framed>
            <DiffTable
              sides={driftSides('When reviewed', 'Now')}
              rows={moved.map(({ label, ...values }) => ({ path: [label], ...values }))}
            />
          </Framed>
        </Section>
      )}
      {status !== 'lapsed' && status !== 'cancelled' && (
        <>
          <Steps repair={repair} />
          <Changes
            plan={plan}
            title={status === 'succeeded' ? 'What changed' : 'What it sets out to change'}
            sides={changeSides('Before', 'After')}
          />
        </>
      )}
      {status === 'succeeded' && <CodeChanges plan={plan} />}
      {(status === 'succeeded' || (hasStopped && mayHaveTakenEffect(repair))) && <Undo plan={plan} />}
    </>
  );
}

/** The first question after a stop: what has it done to the service? */
function aftermathOf(repair: Repair): string {
  if (mayHaveTakenEffect(repair)) return 'The change may already be live. Check the service before you go on.';
  if (repair.journal.some(({ status }) => status === 'unclear' || status === 'started'))
    return 'The change is not complete, and the outcome of one step is unclear.';
  return stepsDone(repair) === 0 ? 'No step was done.' : 'The change is not complete. Steps marked Done stay done.';
}

function explain(repair: Repair): string | undefined {
  const { status, plan, message } = repair;
  const done = stepsDone(repair);
  if (status === 'running')
    return done < plan.steps.length
      ? `Step ${done + 1} of ${plan.steps.length}.`
      : 'Checking the result with a fresh read.';
  if (status === 'succeeded') return `A fresh read shows the change. ${plan.propagation ?? ''}`;
  if (status === 'paused') return plan.steps[done]?.confirmation ?? message;
  return message;
}
