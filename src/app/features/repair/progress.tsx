import type { ReactNode } from 'react';
import { mayHaveTakenEffect, type Repair, type RepairStatus } from '../../../core/repair.ts';
import { count } from '../../../core/words.ts';
import { Callout } from '../../components/callout.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { changeSides, driftSides } from '../../components/diff/sides.ts';
import { isDismissed, REPAIR_STATUS, stepsDone, waitOf } from '../../lib/repair-status.ts';
import { Changes, CodeChanges, Undo } from './plan-sections.tsx';
import { QuestionForm } from './question-form.tsx';
import { Framed, Section } from './section.tsx';
import { Steps } from './steps.tsx';
import type { Answering } from './use-answers.ts';

const HEADINGS: Record<RepairStatus, string> = {
  prepared: 'Waiting for confirmation',
  cancelled: 'Cancelled',
  lapsed: 'Nothing was written',
  running: 'Repairing',
  paused: 'The next step needs your confirmation',
  interrupted: 'The repair stopped part way',
  abandoned: 'Abandoned',
  failed: 'The repair failed',
  succeeded: 'Repaired',
};

/** A repair once it has left review: how far it got, and how it ended. */
export function Progress({ repair, answering }: { repair: Repair; answering?: Answering }): ReactNode {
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
        title={isQualified ? 'Repaired, with a warning below' : headingOf(repair)}
      >
        <p>{explain(repair)}</p>
        {hasStopped && <p className="mt-1.5 font-medium">{aftermathOf(repair)}</p>}
        {status === 'cancelled' && !isDismissed(repair) && <p className="mt-1.5 font-medium">{leftoversOf(repair)}</p>}
      </Callout>
      {answering && <QuestionForm {...answering} />}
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
      {status !== 'lapsed' && !isDismissed(repair) && (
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

function headingOf(repair: Repair): string {
  if (isDismissed(repair)) return 'Cancelled. Nothing was written';
  return repair.status === 'paused' && repair.question ? 'The next step needs your answer' : HEADINGS[repair.status];
}

/** Cancelling calls off one step, and undoes none. */
function leftoversOf(repair: Repair): string {
  const done = stepsDone(repair);
  if (done === 0) return 'No step was done.';
  return `The change is not complete. ${count(done, 'earlier step')} had been done, and nothing else was undone.`;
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
  const wait = waitOf(repair);
  if (wait) return `Step ${done + 1} of ${plan.steps.length}: ${wait.step.summary}.`;
  if (status === 'running')
    return done < plan.steps.length
      ? `Step ${done + 1} of ${plan.steps.length}.`
      : 'Checking the result with a fresh read.';
  if (status === 'succeeded') return `A fresh read shows the change. ${plan.propagation ?? ''}`;
  const confirmation = plan.steps[done]?.confirmation;
  if (status === 'paused') return message ?? confirmation;
  // A repair that was abandoned at a pause no longer asks.
  if (status === 'abandoned' && message === confirmation) return undefined;
  return message;
}
