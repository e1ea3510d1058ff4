import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ComparisonQuery } from '../../../../api/history.ts';
import type { ServiceView } from '../../../../api/views.ts';
import { Callout, ErrorCallout } from '../../../components/callout.tsx';
import { Changes } from '../../../components/diff/resource-changes.tsx';
import { changeSides } from '../../../components/diff/sides.ts';
import { PanelNote } from '../../../components/panel.tsx';
import { formatSecond } from '../../../lib/format.ts';
import { useComparison } from '../api.ts';
import { PastFrame, PastSection } from './past-frame.tsx';
import { SidesForm } from './sides-form.tsx';

export function ComparisonPanel({ view, sides }: { view: ServiceView; sides: ComparisonQuery }): ReactNode {
  const [before, after] = [labelOf(sides.before), labelOf(sides.after)];
  const key = `${sides.before} ${sides.after}`;
  const { data, error } = useComparison(view.report, sides);
  const isOfVersions = typeof sides.before === 'string';
  const parts = isOfVersions
    ? [{ title: 'What changed', changes: data?.live }]
    : [
        { title: 'What changed on the CDN', changes: data?.live },
        { title: 'What changed in state', changes: data?.state },
      ];
  return (
    <PastFrame
      title={`From ${before} to ${after}`}
      summary={`A comparison of two ${isOfVersions ? 'versions' : 'moments'}, and not of state with live · Read-only`}
      subject={data || error ? key : undefined}
    >
      <SidesForm view={view} sides={sides} />
      {!data && !error && <PanelNote>Comparing…</PanelNote>}
      {!data && error && (
        <div className="p-4">
          <ErrorCallout title="These could not be compared" error={error} />
        </div>
      )}
      {data && data.notes.length > 0 && (
        <div className="p-4">
          <Callout tone="neutral" icon={Info}>
            {data.notes.map((note) => (
              <p key={note}>{note}</p>
            ))}
          </Callout>
        </div>
      )}
      {parts.map(
        ({ title, changes }) =>
          changes && (
            <PastSection key={title} title={title}>
              {changes.length === 0 && (
                <p className="px-4 py-3 text-muted">Nothing, in the fields that could be compared.</p>
              )}
              <Changes changes={changes} sides={changeSides(before, after)} />
            </PastSection>
          ),
      )}
    </PastFrame>
  );
}

function labelOf(side: number | string): string {
  return typeof side === 'string' ? side : formatSecond(side);
}
