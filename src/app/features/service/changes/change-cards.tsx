import { type ReactNode, useMemo } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import { openProblemsOf } from '../../../../core/change/problems.ts';
import { count } from '../../../../core/text/words.ts';
import { Capped } from '../../../components/capped.tsx';
import { useLinkTarget } from '../links.tsx';
import { ChangeCard } from './change-card.tsx';
import { useSelection } from './use-ticks.ts';

/** `isFirst` says that no other card is above these. */
export function ChangeCards({ view, isFirst }: { view: ServiceView; isFirst: boolean }): ReactNode {
  const { report, episodes, changes, problemCount } = view;
  const unheld = changes.filter(({ isHeld }) => !isHeld).length;
  const target = useLinkTarget();
  const open = useMemo(
    () => new Map(openProblemsOf(report, episodes).map((one) => [one.subject, one])),
    [report, episodes],
  );
  const selection = useSelection(open);
  const reveal = target && changes.findIndex(({ subjects }) => subjects.includes(target.subject));
  return (
    <>
      {unheld > 1 && (
        <p className="-mt-1 mb-2 text-muted">
          {count(problemCount, 'problem')} from {count(unheld, 'change')}, worst first
        </p>
      )}
      <Capped items={changes} limit={10} reveal={reveal}>
        {(shown) =>
          shown.map((change, rank) => (
            <ChangeCard
              key={keyOf(change)}
              change={change}
              view={view}
              open={open}
              selection={selection}
              isFirst={isFirst && rank === 0}
            />
          ))
        }
      </Capped>
    </>
  );
}

/** Its id changes when the author becomes known, and its order after a refresh. Neither may close a dialog. */
function keyOf({ subjects }: OpenChange): string | undefined {
  return subjects.toSorted()[0];
}
