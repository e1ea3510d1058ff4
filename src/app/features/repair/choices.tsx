import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { BareButton, Button } from '../../components/button.tsx';
import { Framed, Section } from './section.tsx';
import type { Instead } from './use-prepare-instead.ts';

interface Props {
  plan: RepairPlan;
  instead: Instead;
}

/** For a request that is impossible as it stands. None is preselected, and each opens a review of its own. */
export function Choices({ plan, instead }: Props): ReactNode {
  return (
    <Section title="Choose a way to review">
      <Framed>
        <ul className="divide-y">
          {plan.alternatives.map((choice) => (
            <li key={choice.id}>
              <BareButton
                disabledBecause={instead.disabledBecause}
                className="flex w-full items-center justify-between gap-3 px-3.5 py-2.5 text-left font-medium -outline-offset-2 hover:bg-sunken aria-disabled:cursor-not-allowed aria-disabled:text-muted"
                onClick={() => instead.prepare(choice.id)}
              >
                <span className="wrap-anywhere min-w-0">{choice.label}</span>
                <ChevronRight className="text-muted" />
              </BareButton>
            </li>
          ))}
        </ul>
      </Framed>
    </Section>
  );
}

export function Alternatives({ plan, instead }: Props): ReactNode {
  if (plan.alternatives.length === 0) return null;
  return (
    <div className="-mt-2.5 flex flex-wrap items-center gap-2 text-muted">
      Or review another way:
      {plan.alternatives.map(({ id, label }) => (
        <Button key={id} disabledBecause={instead.disabledBecause} onClick={() => instead.prepare(id)}>
          {label}
        </Button>
      ))}
    </div>
  );
}
