import { type ReactNode, useState } from 'react';
import type { ServiceReport } from '../../../core/diff/report.ts';
import { count } from '../../../core/text/words.ts';
import { Chevron } from '../../components/chevron.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { rowOf } from '../../components/diff/rows.ts';
import { CALM_SIDES } from '../../components/diff/sides.ts';
import { Panel } from '../../components/panel.tsx';
import { ResourceDiffs } from './resource-diff.tsx';

export function CosmeticPanel({ report }: { report: ServiceReport }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const resources = report.resources.filter(({ cosmetic }) => cosmetic.length > 0);
  if (resources.length === 0) return null;
  const toggle = (
    <button
      type="button"
      aria-expanded={isOpen}
      className="link flex items-center gap-0.5"
      onClick={() => setOpen(!isOpen)}
    >
      {count(resources.flatMap(({ cosmetic }) => cosmetic).length, 'change')}
      <Chevron isOpen={isOpen} />
    </button>
  );
  return (
    <Panel title="Cosmetic changes" summary="Not drift: they mean nothing to traffic" actions={toggle}>
      {isOpen && (
        <ResourceDiffs resources={resources}>
          {({ cosmetic }) => <DiffTable sides={CALM_SIDES} rows={cosmetic.map(rowOf)} />}
        </ResourceDiffs>
      )}
    </Panel>
  );
}
