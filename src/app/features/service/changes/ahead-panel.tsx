import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import { TERMS } from '../../../../core/text/terms.ts';
import { CodeBlock } from '../../../components/code-block.tsx';
import { DiffTable } from '../../../components/diff/diff-table.tsx';
import { rowOf } from '../../../components/diff/rows.ts';
import { changeSides } from '../../../components/diff/sides.ts';
import { CodeLink } from '../../../components/host-link.tsx';
import { Panel } from '../../../components/panel.tsx';
import { ResourceDiffs } from '../resource-diff.tsx';

export function AheadOfStatePanel({ view }: { view: ServiceView }): ReactNode {
  const resources = view.report.resources.filter(({ aheadOfState }) => aheadOfState.length > 0);
  if (resources.length === 0) return null;
  return (
    <Panel
      title={TERMS.aheadOfState.label}
      summary="Set by a repair. Make sure the code says the same, or the next apply undoes it"
    >
      <ResourceDiffs resources={resources}>
        {(resource) => (
          <DiffTable
            sides={changeSides('State', 'Live')}
            rows={resource.aheadOfState.map((difference) => {
              const location = view.locations?.[subjectOf(resource.key, difference)];
              return {
                ...rowOf(difference),
                details: location && <CodeLink location={location} />,
                footer: <CodeBlock code={difference.codeChange} />,
              };
            })}
          />
        )}
      </ResourceDiffs>
    </Panel>
  );
}
