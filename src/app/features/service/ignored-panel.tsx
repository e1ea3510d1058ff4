import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import type { CodeLocation } from '../../../core/code/code.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { count } from '../../../core/text/words.ts';
import { Badge } from '../../components/badge.tsx';
import { CappedList } from '../../components/capped.tsx';
import { DiffTable, FieldPath } from '../../components/diff/diff-table.tsx';
import { rowOf } from '../../components/diff/rows.ts';
import { CALM_SIDES } from '../../components/diff/sides.ts';
import { CodeLink } from '../../components/host-link.tsx';
import { Panel } from '../../components/panel.tsx';
import { ResourceDiffs } from './resource-diff.tsx';

export function IgnoredPanel({ view: { report, ignoreLocations } }: { view: ServiceView }): ReactNode {
  const resources = report.resources.filter(({ ignored }) => ignored.length > 0);
  if (resources.length === 0) return null;
  return (
    <Panel title="Ignored" summary="Something else owns these. They are not drift, and are never repaired">
      <ResourceDiffs resources={resources}>
        {({ key, ignored }) => (
          <CappedList items={ignored} limit={5}>
            {(ignore) => (
              <Ignore
                key={subjectOf(key, ignore) + ignore.reason}
                {...ignore}
                location={ignoreLocations?.[subjectOf(key, ignore)]}
              />
            )}
          </CappedList>
        )}
      </ResourceDiffs>
    </Panel>
  );
}

type IgnoreProps = ResourceReport['ignored'][number] & { location?: CodeLocation };

function Ignore({ path, reason, differences, location }: IgnoreProps): ReactNode {
  return (
    <li className="space-y-2 px-4 py-2.5">
      <div className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <FieldPath path={path} />
          <p className="text-muted">{reason}</p>
          <CodeLink location={location} />
        </div>
        {differences.length > 0 && <Badge>{count(differences.length, 'change')} ignored</Badge>}
      </div>
      {differences.length > 0 && (
        <div className="overflow-clip rounded-lg border">
          <DiffTable limit={5} sides={CALM_SIDES} rows={differences.map(rowOf)} />
        </div>
      )}
    </li>
  );
}
