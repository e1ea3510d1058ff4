import { type ReactNode, useState } from 'react';
import { type Coverage, OTHER_TYPES, percentWatched, sumOf, type TypeCount } from '../../../core/coverage.ts';
import { count } from '../../../core/text/words.ts';
import { CappedList } from '../../components/capped.tsx';
import { Chevron } from '../../components/chevron.tsx';
import { Panel } from '../../components/panel.tsx';
import { Prose } from '../../components/prose.tsx';

const FIRST_ROWS = 8;

const SHARES = [
  { name: 'direct', label: 'read directly', fill: 'bg-accent' },
  { name: 'reported', label: 'reported by a plan', fill: 'bg-accent/45' },
  { name: 'notWatched', label: 'not watched', fill: 'bg-line-strong' },
] as const;

/** The one figure, with the types behind each part of it and what would raise it. */
export function CoveragePanel({ coverage }: { coverage: Coverage }): ReactNode {
  const { total, notWatched, groups, otherTypes, unreadStates } = coverage;
  const watched = `${(total - notWatched).toLocaleString()} of ${count(total, 'resource')} watched`;
  return (
    <Panel title="Coverage" summary={`${watched} (${percentWatched(coverage)}%)`}>
      <div className="space-y-2 px-4 py-3">
        <div aria-hidden className="flex h-2 gap-0.5 overflow-clip rounded-full">
          {SHARES.filter(({ name }) => coverage[name] > 0).map(({ name, fill }) => (
            <span key={name} className={`min-w-1 ${fill}`} style={{ flexGrow: coverage[name] }} />
          ))}
        </div>
        <p className="flex flex-wrap gap-x-4 text-muted tabular-nums">
          {SHARES.map(({ name, label, fill }) => (
            <span key={name} className="flex items-center gap-1.5">
              <span aria-hidden className={`size-2 rounded-full ${fill}`} />
              {coverage[name].toLocaleString()} {label}
            </span>
          ))}
        </p>
        {unreadStates > 0 && <p>What is in {count(unreadStates, 'state')} that could not be read may be left out.</p>}
      </div>
      {groups.map(({ standing, ...group }) => (
        <Types key={standing} {...group} />
      ))}
      {otherTypes.length > 0 && <Types {...OTHER_TYPES} types={otherTypes} />}
    </Panel>
  );
}

function Types({ label, types, advice }: { label: string; types: TypeCount[]; advice?: string }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <div className="border-t">
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex w-full items-center gap-2 px-4 py-2 text-left -outline-offset-2 hover:bg-sunken"
        onClick={() => setIsOpen(!isOpen)}
      >
        <Chevron isOpen={isOpen} />
        <span className="min-w-0 flex-1 font-medium">{label}</span>
        <span className="text-muted tabular-nums">{sumOf(types).toLocaleString()}</span>
      </button>
      {advice && (
        <p className="pr-4 pb-2 pl-10 text-muted">
          <Prose text={advice} />
        </p>
      )}
      {isOpen && (
        <CappedList items={types} limit={FIRST_ROWS}>
          {({ type, count: amount }) => (
            <li key={type} className="flex items-center justify-between gap-4 py-1.5 pr-4 pl-10">
              <code className="wrap-anywhere min-w-0 text-xs/5">{type}</code>
              <span className="shrink-0 text-muted tabular-nums">{amount.toLocaleString()}</span>
            </li>
          )}
        </CappedList>
      )}
    </div>
  );
}
