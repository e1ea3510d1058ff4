import type { ReactNode } from 'react';
import { actsOf } from '../../../core/repair/acts.ts';
import type { Repair, RepairAct } from '../../../core/repair/repair.ts';
import { Ago } from '../../components/ago.tsx';
import { Reason } from '../../components/reason.tsx';
import { Section } from './section.tsx';

const VERBS: Record<RepairAct['act'], string> = {
  requested: 'asked for approval',
  confirmed: 'confirmed it',
  approved: 'approved it',
  overrode: 'went ahead without an approval',
  continued: 'continued it',
  declined: 'declined it',
  withdrew: 'withdrew the request',
  abandoned: 'abandoned it',
  cancelled: 'cancelled the activation',
};

export function ActLine({ act: { act, by, at } }: { act: RepairAct }): ReactNode {
  return (
    <>
      <span className="wrap-anywhere font-medium">{by}</span> {VERBS[act]} <Ago at={at} />
    </>
  );
}

/** The dialog's header has the latest act, so this is left out where it would say no more. */
export function Acts({ repair }: { repair: Repair }): ReactNode {
  const acts = actsOf(repair);
  if (acts.length < 2 && !acts[0]?.reason) return null;
  return (
    <Section title="Who and why">
      <ol className="space-y-1">
        {acts.map((act) => (
          <li key={`${act.act} ${act.by} ${act.at}`}>
            <ActLine act={act} />
            {act.reason && (
              <>
                : <Reason text={act.reason} />
              </>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}
