import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Repair } from '../../../core/repair/repair.ts';
import { Framed, Section } from './section.tsx';
import { usePrepareInstead } from './use-prepare-instead.ts';

/** For a request that is impossible as it stands. None is preselected, and each opens a review of its own. */
export function Choices({ repair }: { repair: Repair }): ReactNode {
  const { plan } = repair;
  const prepareInstead = usePrepareInstead(repair);
  return (
    <Section title="Choose a way to review">
      <Framed>
        <ul className="divide-y">
          {plan.alternatives.map((choice) => (
            <li key={choice.id}>
              <button
                type="button"
                className="flex w-full items-center justify-between gap-3 px-3.5 py-2.5 text-left font-medium -outline-offset-2 hover:bg-sunken"
                onClick={() => prepareInstead(choice.id)}
              >
                <span className="wrap-anywhere min-w-0">{choice.label}</span>
                <ChevronRight className="text-muted" />
              </button>
            </li>
          ))}
        </ul>
      </Framed>
    </Section>
  );
}
