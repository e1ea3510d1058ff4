// The parts of a plan that matter both before a repair and after it.
import type { ReactNode } from 'react';
import type { RepairPlan } from '../../../core/repair.ts';
import { CodeBlock } from '../../components/code-block.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import type { Sides } from '../../components/diff/sides.ts';
import { Framed, Section } from './section.tsx';

/** Few enough that the steps below stay within reach. */
export const ROWS_AT_FIRST = 8;

export function Changes({
  plan,
  sides,
  title = 'What changes',
}: {
  plan: RepairPlan;
  sides: Sides;
  title?: string;
}): ReactNode {
  return (
    <Section title={title}>
      <Framed>
        <DiffTable
          limit={ROWS_AT_FIRST}
          sides={sides}
          rows={plan.changes.map(({ path, from, to }) => ({ path, before: from, after: to }))}
        />
      </Framed>
    </Section>
  );
}

export function Undo({ plan }: { plan: RepairPlan }): ReactNode {
  return (
    <Section title="How to undo">
      <p>{plan.undo}</p>
    </Section>
  );
}

export function CodeChanges({ plan }: { plan: RepairPlan }): ReactNode {
  if (plan.aheadOfState.length === 0) return null;
  return (
    <Section title="Keep it in your code">
      <div className="space-y-2">
        <p className="text-muted">
          This puts live ahead of state. Unless the code says the same, the next apply undoes it.
        </p>
        {plan.aheadOfState.map(({ subject, codeChange }) => (
          <CodeBlock key={subject} code={codeChange} />
        ))}
      </div>
    </Section>
  );
}
