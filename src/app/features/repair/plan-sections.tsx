// The parts of a plan that matter both before a repair and after it.

import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { codeChangesIn, type RepairPlan } from '../../../core/repair/repair.ts';
import { Callout } from '../../components/callout.tsx';
import { CodeBlock } from '../../components/code-block.tsx';
import { Section } from './section.tsx';

export function Undo({ plan }: { plan: RepairPlan }): ReactNode {
  return (
    <Section title={plan.isDraftOnly ? 'What stays behind' : 'How to undo'}>
      <p>{plan.undo}</p>
    </Section>
  );
}

export function Irreversible({ plan: { irreversible = [] } }: { plan: RepairPlan }): ReactNode {
  if (irreversible.length === 0) return null;
  return (
    <Callout tone="warning" icon={TriangleAlert} title="What cannot be undone">
      {irreversible.map((what) => (
        <p key={what} className="wrap-anywhere">
          {what}
        </p>
      ))}
    </Callout>
  );
}

export function CodeChanges({ plan }: { plan: RepairPlan }): ReactNode {
  if (plan.aheadOfState.length === 0) return null;
  return (
    <Section title="Keep it in your code">
      <div className="space-y-2">
        <p className="text-muted">
          This sets a value on the CDN that your code does not have. Unless you add it there, the next apply undoes it.
        </p>
        {codeChangesIn(plan).map((code) => (
          <CodeBlock key={code} code={code} />
        ))}
      </div>
    </Section>
  );
}
