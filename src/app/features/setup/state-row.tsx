import clsx from 'clsx';
import { CircleHelp, FileCheck, FileText, Lock, LockOpen, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StateView } from '../../../api/sources.ts';
import { Ago } from '../../components/ago.tsx';
import { Callout } from '../../components/callout.tsx';
import { Labels } from '../../components/labels.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { TimedText } from '../../components/timed-text.tsx';
import { Verdict } from '../../components/verdict.tsx';
import { Warnings } from '../../components/warnings.tsx';
import type { Look } from '../../lib/status.ts';
import { formatName } from './names.ts';
import { StateAction } from './state-action.tsx';

export const COLUMNS = 'gap-x-4 @2xl:grid @2xl:grid-cols-[minmax(0,5fr)_7.5rem_6rem_minmax(0,3fr)]';

const LOCKS: Record<StateView['lock']['status'], Look> = {
  free: { label: 'Not locked', tone: 'neutral', icon: LockOpen },
  held: { label: 'Locked', tone: 'accent', icon: Lock },
  unknown: { label: 'Lock unknown', tone: 'neutral', icon: CircleHelp },
};

const READ: Look = { label: 'Read', tone: 'good', icon: FileCheck };
const OUT_OF_DATE: Look = { label: 'Out of date', tone: 'neutral', icon: FileText };
const FAULTY: Look = { label: 'Needs attention', tone: 'warning', icon: TriangleAlert };

interface Props {
  state: StateView;
  /** Stated above the list, and so not repeated here. */
  sourceFault: string | undefined;
  isCurrent: boolean;
}

export function StateRow({ state, sourceFault, isCurrent }: Props): ReactNode {
  const { name, format, revision, modifiedAt, labels, warnings, action } = state;
  const fault = sourceFault && state.fault?.includes(sourceFault) ? undefined : state.fault;
  const look = fault ? FAULTY : isCurrent ? READ : OUT_OF_DATE;
  const lock: StateView['lock'] = isCurrent || state.lock.status !== 'free' ? state.lock : { status: 'unknown' };
  const button = action && <StateAction state={state} action={action} />;
  return (
    <li className={clsx(COLUMNS, 'flex flex-wrap items-start gap-y-1.5 py-3 pr-4 pl-10.5')}>
      <div className="-ml-6.5 flex min-w-0 gap-2.5 @max-2xl:min-w-full">
        <StatusIcon look={look} className="mt-0.5" />
        <div className="min-w-0">
          <div className="flex flex-wrap items-center gap-x-1.5 gap-y-0.5">
            <h3 className="wrap-anywhere font-semibold">{name}</h3>
            <Labels labels={labels} />
          </div>
          <p className="wrap-anywhere text-muted text-xs">
            <span className="sr-only">{look.label}. </span>
            {[format && formatName(format), revision].filter(Boolean).join(' · ')}
          </p>
        </div>
      </div>
      <Resources state={state} />
      <p className={clsx('text-muted', modifiedAt === undefined && '@max-2xl:hidden')}>
        {modifiedAt === undefined ? (
          'Not known'
        ) : (
          <>
            <span className="@2xl:sr-only">Changed </span>
            <Ago at={modifiedAt} />
          </>
        )}
      </p>
      <div className="flex @max-2xl:w-full min-w-0 items-start gap-2">
        <div className="flex min-w-0 flex-1 flex-col">
          <Verdict look={LOCKS[lock.status]} />
          {lock.detail && (
            <p className="wrap-anywhere text-muted text-xs">
              <TimedText text={lock.detail} hasAges />
            </p>
          )}
        </div>
        {!fault && button}
      </div>
      {(fault || warnings.length > 0) && (
        <div className="col-span-full w-full min-w-0 space-y-1.5">
          {fault && (
            <Callout tone="warning" icon={TriangleAlert} action={button}>
              <p className="whitespace-pre-line">{fault}</p>
            </Callout>
          )}
          <Warnings warnings={warnings} />
        </div>
      )}
    </li>
  );
}

function Resources({ state: { format, fault, supportedCount, unsupportedCount } }: { state: StateView }): ReactNode {
  return (
    <div className="@max-2xl:flex items-baseline gap-x-2 tabular-nums">
      {/* A count of zero would read as "everything was deleted". */}
      {fault && (!format || supportedCount === 0) ? (
        <p className="text-muted">Not known</p>
      ) : (
        <>
          <p>{supportedCount.toLocaleString()} supported</p>
          {unsupportedCount > 0 && (
            <p className="text-muted text-xs">{unsupportedCount.toLocaleString()} unsupported</p>
          )}
        </>
      )}
    </div>
  );
}
