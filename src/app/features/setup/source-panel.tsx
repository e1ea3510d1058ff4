import clsx from 'clsx';
import { CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourceView, StateView } from '../../../api/sources.ts';
import type { Check } from '../../../core/check.ts';
import { count } from '../../../core/text/words.ts';
import { Callout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { sourceTypeName } from './names.ts';
import { COLUMNS, StateRow } from './state-row.tsx';
import { Checks } from './test-results.tsx';

const HEADINGS = ['State', 'Resources', 'Changed', 'Lock'];

interface Props {
  source: SourceView;
  checks: readonly Check[];
  /** False while the server does not answer. */
  isCurrent: boolean;
}

export function SourcePanel({ source: { name, type, fault, states }, checks, isCurrent }: Props): ReactNode {
  return (
    <Panel
      title={name}
      summary={sourceTypeName(type)}
      actions={
        states.length > 0 && <span className="text-muted text-xs max-sm:hidden">{count(states.length, 'state')}</span>
      }
    >
      <div className="space-y-2 border-b p-3 last:border-b-0 empty:hidden">
        {fault && (
          <Callout tone="danger" icon={CircleX} title="This source could not be listed">
            <p className="whitespace-pre-line">{fault}</p>
          </Callout>
        )}
        <Checks checks={checks} />
      </div>
      {states.length === 0 && !fault && <PanelNote>No state here yet.</PanelNote>}
      {states.length > 0 && (
        <div className="@container">
          <div
            aria-hidden
            className={clsx(COLUMNS, 'hidden border-b bg-sunken py-1.5 pr-4 pl-10.5 font-medium text-muted text-xs')}
          >
            {HEADINGS.map((heading) => (
              <span key={heading}>{heading}</span>
            ))}
          </div>
          <CappedList items={states.toSorted((a, b) => urgencyOf(b) - urgencyOf(a))} limit={10}>
            {(state) => <StateRow key={state.name} state={state} sourceFault={fault} isCurrent={isCurrent && !fault} />}
          </CappedList>
        </div>
      )}
    </Panel>
  );
}

/** What needs a look must not be behind "Show more". */
function urgencyOf({ fault, lock, warnings }: StateView): number {
  if (fault) return 3;
  if (lock.status === 'held') return 2;
  return warnings.length > 0 ? 1 : 0;
}
