import type { ReactNode } from 'react';
import type { Capabilities } from '../../../core/capabilities.ts';
import { type Dismissal, dismissalOf } from '../../../core/repair/acts.ts';
import { mayHaveChangedService, offersUndo, wasForestalled } from '../../../core/repair/effect.ts';
import { type Repair, type RepairStatus, stepsDone } from '../../../core/repair/repair.ts';
import { TERMS } from '../../../core/text/terms.ts';
import { count } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { Callout } from '../../components/callout.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { changeSides, driftSides } from '../../components/diff/sides.ts';
import { useCapabilities } from '../../lib/queries.ts';
import { DISMISSALS, hasStopped, isDismissed, mayBeLive, REPAIR_STATUS, waitOf } from '../../lib/repair-status.ts';
import { Acts } from './acts.tsx';
import type { Check } from './api.ts';
import { Changes } from './changes.tsx';
import { Alternatives } from './choices.tsx';
import { CodeChanges, Irreversible, Undo } from './plan-sections.tsx';
import { QuestionForm } from './question-form.tsx';
import { Framed, Section } from './section.tsx';
import { Steps } from './steps.tsx';
import { Tally } from './tally.tsx';
import { UndoNotice } from './undo-notice.tsx';
import type { Answering } from './use-answers.ts';
import type { Instead } from './use-prepare-instead.ts';

const HEADINGS: Record<RepairStatus, string> = {
  prepared: 'Waiting for confirmation',
  requested: 'Waiting for approval',
  cancelled: 'Cancelled',
  lapsed: `${TERMS.lapsed.label}, so this repair cannot go on`,
  running: 'Repairing',
  paused: 'The next step needs your confirmation',
  interrupted: 'The repair stopped part way',
  abandoned: 'Abandoned',
  failed: 'The repair failed',
  succeeded: 'Repaired',
};

const DISMISSED: Record<Dismissal | 'lapsed' | 'cancelled', string> = {
  previewed: 'Only previewed',
  refused: 'It could not run',
  declined: 'Approval declined',
  withdrawn: 'Request withdrawn',
  lapsed: TERMS.lapsed.label,
  cancelled: 'Cancelled',
};

interface Props {
  repair: Repair;
  check: Check;
  answering?: Answering;
  instead: Instead;
}

/** A repair once it has left review: how far it got, and how it ended. */
export function Progress({ repair, check, answering, instead }: Props): ReactNode {
  const { status, plan, moved } = repair;
  const capabilities = useCapabilities(repair.service.provider);
  const hasWarnings = repair.journal.some(({ isWarning }) => isWarning);
  const dismissal = dismissalOf(repair);
  const { tone, icon } = dismissal ? DISMISSALS[dismissal] : REPAIR_STATUS[status];
  const isInForce = repair.undoneBy === undefined;
  const hasEnded = status === 'succeeded' || hasStopped(repair);
  const isQualified = status === 'succeeded' && hasWarnings;
  return (
    <>
      <UndoNotice repair={repair} />
      <Callout
        role="status"
        tone={isQualified ? 'warning' : tone}
        icon={icon}
        title={isQualified ? `${headingOf(repair)}, with a warning below` : headingOf(repair)}
      >
        <p>{explain(repair)}</p>
        {status === 'succeeded' && isInForce && !wasForestalled(repair) && <Propagation repair={repair} />}
        {hasStopped(repair) && isInForce && <p className="mt-1.5 font-medium">{aftermathOf(repair, capabilities)}</p>}
        {status === 'cancelled' && !isDismissed(repair) && <p className="mt-1.5 font-medium">{leftoversOf(repair)}</p>}
      </Callout>
      {(status === 'failed' || status === 'lapsed') && <Alternatives plan={plan} instead={instead} />}
      {status === 'interrupted' && <Tally repair={repair} check={check} />}
      {answering && <QuestionForm {...answering} />}
      {moved.length > 0 && (
        <Section title="What changed since the review">
          <Framed>
            <DiffTable
              sides={driftSides('When reviewed', 'Now')}
              rows={moved.map(({ label, ...values }) => ({ path: [label], ...values }))}
            />
          </Framed>
        </Section>
      )}
      <Acts repair={repair} />
      {!isDismissed(repair) && (
        <>
          <Steps repair={repair} />
          <Changes repair={repair} title={changesTitleOf(repair)} sides={changeSides('Before', 'After')} />
        </>
      )}
      {status === 'succeeded' && isInForce && <CodeChanges plan={plan} />}
      {isInForce && hasEnded && offersUndo(repair) && <Undo plan={plan} />}
      {isInForce && hasEnded && mayHaveChangedService(repair) && <Irreversible plan={plan} />}
    </>
  );
}

/** The CDN's API has the change, which does not mean that every edge has. */
function Propagation({ repair: { plan, endedAt } }: { repair: Repair }): ReactNode {
  if (!plan.propagation || plan.isDraftOnly || endedAt === undefined) return null;
  return (
    <p className="mt-1.5">
      <span className="font-medium">
        Began propagating <Ago at={endedAt} />.
      </span>{' '}
      {plan.propagation}
    </p>
  );
}

function changesTitleOf({ status, plan }: Repair): string {
  if (status !== 'succeeded') return 'What it sets out to change';
  return plan.isDraftOnly ? 'What the draft changes' : 'What changed';
}

function headingOf(repair: Repair): string {
  if (repair.status === 'succeeded' && repair.plan.isDraftOnly) return 'Left as a draft';
  if (repair.status === 'succeeded' && wasForestalled(repair)) return 'Already put right';
  if (repair.status === 'succeeded' && repair.undoes) return 'Undone';
  if (isDismissed(repair))
    return `${DISMISSED[dismissalOf(repair) ?? (repair.status === 'lapsed' ? 'lapsed' : 'cancelled')]}. Nothing was written`;
  return repair.status === 'paused' && repair.question ? 'The next step needs your answer' : HEADINGS[repair.status];
}

/** Cancelling calls off one step, and undoes none. */
function leftoversOf(repair: Repair): string {
  const done = stepsDone(repair);
  if (done === 0) return 'No step was done.';
  return `The change is not complete. ${count(done, 'earlier step')} had been done, and nothing else was undone.`;
}

/** The first question after a stop: what has it done to the service? */
function aftermathOf(repair: Repair, capabilities: Capabilities | undefined): string {
  if (mayBeLive(repair, capabilities)) return 'The change may already be live. Check the service before you go on.';
  if (mayHaveChangedService(repair))
    return 'This repair has not touched production. Staging may already have the change.';
  if (repair.journal.some(({ status }) => status === 'unclear' || status === 'started'))
    return 'The change is not complete, and the outcome of one step is unclear.';
  if (repair.journal.some(({ hadNoEffect }) => hadNoEffect)) return 'Nothing that is served has changed.';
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
  if (status === 'succeeded' && wasForestalled(repair))
    return 'Someone else made the same change first, so Driftline wrote nothing. A fresh read shows it.';
  if (dismissalOf(repair) === 'refused') return repair.blocker;
  if (status === 'succeeded')
    return plan.isDraftOnly
      ? 'A fresh read shows the change in the draft. Nothing that is served has changed.'
      : 'A fresh read shows the change.';
  const confirmation = plan.steps[done]?.confirmation;
  if (status === 'paused') return message ?? confirmation;
  // A repair that was abandoned at a pause no longer asks.
  if (status === 'abandoned' && message === confirmation) return undefined;
  return message;
}
