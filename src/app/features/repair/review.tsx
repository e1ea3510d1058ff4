import { Ban, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Repair, RepairPlan } from '../../../core/repair/repair.ts';
import { Callout } from '../../components/callout.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { rowOf } from '../../components/diff/rows.ts';
import { changeSides, driftSides } from '../../components/diff/sides.ts';
import { Acts } from './acts.tsx';
import { AffectedSection } from './affected.tsx';
import { Changes, ROWS_AT_FIRST } from './changes.tsx';
import { Alternatives, Choices } from './choices.tsx';
import { CodeChanges, Irreversible, Undo } from './plan-sections.tsx';
import { Framed, Section } from './section.tsx';
import { Steps } from './steps.tsx';
import type { Instead } from './use-prepare-instead.ts';

interface Props {
  repair: Repair;
  instead: Instead;
}

/** Everything that the operator agrees to by confirming. */
export function Review({ repair, instead }: Props): ReactNode {
  const { plan } = repair;
  if (plan.obstacle) return <Obstacle repair={repair} instead={instead} />;
  return (
    <>
      {plan.warnings.length > 0 && (
        <div className="space-y-2">
          {plan.warnings.map((warning) => (
            <Callout key={warning} tone="warning" icon={TriangleAlert}>
              {warning}
            </Callout>
          ))}
        </div>
      )}
      <Irreversible plan={plan} />
      <Acts repair={repair} />
      <Section title="Effect on traffic">
        <p>{plan.effect}</p>
      </Section>
      <AffectedSection repair={repair} />
      <Alternatives plan={plan} instead={instead} />
      <Changes repair={repair} sides={changeSides('Now', 'After')} />
      {plan.comparison && <Comparison {...plan.comparison} />}
      <Steps repair={repair} />
      <Undo plan={plan} />
      <CodeChanges plan={plan} />
    </>
  );
}

function Obstacle({ repair, instead }: Props): ReactNode {
  const { plan, undoes } = repair;
  return (
    <>
      <Callout
        role="alert"
        tone="warning"
        icon={Ban}
        title={undoes ? 'This repair cannot be undone' : 'This repair cannot be confirmed'}
      >
        <p className="wrap-anywhere">{plan.obstacle}</p>
      </Callout>
      {plan.alternatives.length > 0 ? (
        <Choices plan={plan} instead={instead} />
      ) : (
        <Changes repair={repair} title="What it would change" sides={changeSides('Now', 'After')} />
      )}
    </>
  );
}

function Comparison({ title, stateLabel, liveLabel, differences }: NonNullable<RepairPlan['comparison']>): ReactNode {
  const rows = differences.map(rowOf);
  return (
    <Section title={title}>
      {rows.length === 0 ? (
        <p className="text-muted">No compared field differs.</p>
      ) : (
        <Framed>
          <DiffTable limit={ROWS_AT_FIRST} sides={driftSides(stateLabel, liveLabel)} rows={rows} />
        </Framed>
      )}
    </Section>
  );
}
