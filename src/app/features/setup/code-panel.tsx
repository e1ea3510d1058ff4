import { CircleCheck, CircleHelp, CircleX, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CodeStatus, RootStatus } from '../../../api/sources.ts';
import type { Check } from '../../../core/check.ts';
import { Callout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import type { Look } from '../../lib/status.ts';
import { Checks } from './test-results.tsx';

const MOST_NAMED = 3;

const LOOKS = {
  failed: { label: 'Cannot be read', tone: 'danger', icon: CircleX },
  doubtful: { label: 'Does not match', tone: 'warning', icon: TriangleAlert },
  unknown: { label: 'Not current', tone: 'neutral', icon: CircleHelp },
  loading: { label: 'Reading', tone: 'neutral', icon: LoaderCircle },
  read: { label: 'Read', tone: 'good', icon: CircleCheck },
} satisfies Record<string, Look>;
const WORST_FIRST: readonly Look[] = Object.values(LOOKS);

interface Props {
  code: CodeStatus;
  checks: readonly Check[];
  /** False while the server does not answer. */
  isCurrent: boolean;
}

export function CodePanel({ code, checks, isCurrent }: Props): ReactNode {
  const { name, repository, fault, requestNoun, warnings, roots } = code;
  const rows = roots
    .map((root) => ({ root, look: lookOf(root, isCurrent && !fault) }))
    .sort((a, b) => WORST_FIRST.indexOf(a.look) - WORST_FIRST.indexOf(b.look));
  return (
    <Panel
      title={`Code of ${name}`}
      summary={repository}
      actions={requestNoun && <span className="text-muted text-xs max-sm:hidden">Can open {requestNoun}s</span>}
    >
      <div className="space-y-2 border-b p-3 last:border-b-0 empty:hidden">
        {fault && (
          <Callout tone="danger" icon={CircleX} title="This code could not be read">
            <p className="wrap-anywhere">{fault}</p>
            <p>{consequenceOf(roots.some(({ isLoaded }) => isLoaded))}</p>
          </Callout>
        )}
        {warnings.map((warning) => (
          <Callout key={warning} tone="warning" icon={TriangleAlert}>
            {warning}
          </Callout>
        ))}
        <Checks checks={checks} />
      </div>
      {rows.length + warnings.length === 0 && !fault && <PanelNote>No state has been pushed for it yet.</PanelNote>}
      <CappedList items={rows} limit={10}>
        {({ root, look }) => <RootRow key={root.states[0]} root={root} look={look} />}
      </CappedList>
    </Panel>
  );
}

function RootRow({ root, look }: { root: RootStatus; look: Look }): ReactNode {
  const { module, varFiles, workspace, states, isLoaded, fault, warnings } = root;
  const more = states.length - MOST_NAMED;
  const facts = [
    `For ${states.slice(0, MOST_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`,
    workspace && `workspace ${workspace}`,
    varFiles.length > 0 && `with ${varFiles.join(', ')}`,
  ];
  return (
    <li className="flex gap-2.5 px-4 py-3">
      <StatusIcon look={look} className="mt-0.5 size-4" />
      <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
        <div className="flex items-baseline justify-between gap-2">
          <h3 className="font-semibold">{module === '.' ? 'Top folder' : module}</h3>
          <span className="shrink-0 text-muted text-xs">{look.label}</span>
        </div>
        <p className="text-muted text-xs">{facts.filter(Boolean).join(' · ')}</p>
        {fault && (
          <Callout tone="danger" icon={CircleX}>
            <p>{fault}</p>
            <p>{consequenceOf(isLoaded)}</p>
          </Callout>
        )}
        {warnings.slice(0, MOST_NAMED).map((warning) => (
          <Callout key={warning} tone="warning" icon={TriangleAlert}>
            {warning}
          </Callout>
        ))}
      </div>
    </li>
  );
}

function lookOf({ fault, warnings, isLoaded }: RootStatus, isCurrent: boolean): Look {
  if (fault) return LOOKS.failed;
  if (warnings.length > 0) return LOOKS.doubtful;
  if (!isCurrent) return LOOKS.unknown;
  return isLoaded ? LOOKS.read : LOOKS.loading;
}

function consequenceOf(hasEarlierCode: boolean): string {
  return hasEarlierCode
    ? 'Scans go on with the code as it was last read. No patch is made until it can be read again.'
    : 'Scans go on without it, so what its ignore_changes covers can show as drift.';
}

export function hasCodeFault({ fault, roots }: CodeStatus): boolean {
  return Boolean(fault) || roots.some((root) => root.fault);
}
