import clsx from 'clsx';
import { Fragment, type ReactNode, useState } from 'react';
import type { ServiceReport, Stage } from '../../../core/diff/report.ts';
import { count } from '../../../core/text/words.ts';
import { Badge } from '../../components/badge.tsx';
import { Chevron } from '../../components/chevron.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import { rowOf } from '../../components/diff/rows.ts';
import { CALM_SIDES, driftSides } from '../../components/diff/sides.ts';
import { Panel } from '../../components/panel.tsx';
import { formatExactly, formatMoment } from '../../lib/format.ts';

export function StagesPanel({ report }: { report: ServiceReport }): ReactNode {
  const [openName, setOpenName] = useState<string>();
  const { stages = [], versions, resources } = report;
  if (stages.length === 0) return null;
  // Several stages can hold the served version. The first is the one that serves it.
  const served = stages.find(({ version }) => version !== undefined && version === versions.served);
  const drift = new Set(resources.flatMap(({ differences }) => differences.map(({ path }) => JSON.stringify(path))));
  const hasDrift = (stage: Stage): boolean =>
    stage === served && stage.differences.some(({ path }) => drift.has(JSON.stringify(path)));
  return (
    <Panel title="Versions" summary="Only what is served can be drift">
      <div className="grid md:grid-cols-3">
        {stages.map((stage) => {
          const isOpen = stage.name === openName && stage.differences.length > 0;
          return (
            <Fragment key={stage.name}>
              <Card
                stage={stage}
                isServed={stage === served}
                isDrift={hasDrift(stage)}
                isOpen={isOpen}
                onToggle={() => setOpenName(isOpen ? undefined : stage.name)}
              />
              {isOpen && <Comparison stage={stage} isServed={stage === served} isDrift={hasDrift(stage)} />}
            </Fragment>
          );
        })}
      </div>
    </Panel>
  );
}

interface Props {
  stage: Stage;
  isServed: boolean;
  isDrift: boolean;
}

function Card({
  stage,
  isServed,
  isDrift,
  isOpen,
  onToggle,
}: Props & { isOpen: boolean; onToggle(): void }): ReactNode {
  const { name, version, summary, editedBy, editedAt, differences } = stage;
  return (
    <section
      aria-label={name}
      className={clsx(
        'flex min-w-0 flex-col px-4 py-3 max-md:not-first:border-t md:not-first:border-l',
        isOpen && 'bg-sunken',
      )}
    >
      <div className="flex items-center gap-2">
        <h3 className="font-semibold text-base">{name}</h3>
        {version && <span className="font-mono text-base">{version}</span>}
        {isServed && <Badge tone="accent">Served</Badge>}
      </div>
      <p className={clsx('mt-0.5', !version && 'text-muted')}>{summary}</p>
      <p className="text-muted text-xs/5">
        {(editedBy || editedAt !== undefined) && 'Edited'}
        {editedBy && ` by ${editedBy}`}
        {editedAt !== undefined && (
          <time dateTime={new Date(editedAt).toISOString()} title={formatExactly(editedAt)}>
            {` on ${formatMoment(editedAt)}`}
          </time>
        )}
      </p>
      {differences.length > 0 && (
        <p className="mt-auto flex items-center gap-2 pt-2">
          <Badge tone={isDrift ? 'warning' : 'neutral'}>{isDrift ? 'Drift' : 'Not drift'}</Badge>
          <button type="button" aria-expanded={isOpen} className="link flex items-center gap-0.5" onClick={onToggle}>
            Compare with state
            <Chevron isOpen={isOpen} />
          </button>
        </p>
      )}
    </section>
  );
}

function Comparison({ stage: { name, version = name, differences }, isServed, isDrift }: Props): ReactNode {
  const sides = isDrift
    ? driftSides('State', version)
    : { ...CALM_SIDES, after: { ...CALM_SIDES.after, label: version } };
  const rows = differences.map(({ of, ...one }) => rowOf({ ...one, path: of ? [of, ...one.path] : one.path }));
  const whyNotDrift = isServed
    ? 'They do not count as drift.'
    : 'They are not drift, because visitors are not served from here.';
  return (
    <section aria-label={`${name} compared with state`} className="col-span-full min-w-0 border-t md:order-last">
      <p className="border-b px-4 py-2 text-muted">
        <span className="font-medium text-ink">
          {name} has {count(differences.length, 'difference')} from state.
        </span>{' '}
        {isDrift ? 'This is what visitors are served.' : whyNotDrift}
      </p>
      <DiffTable limit={8} sides={sides} rows={rows} />
    </section>
  );
}
