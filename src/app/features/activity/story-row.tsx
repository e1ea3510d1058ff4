import { type ReactNode, useState } from 'react';
import type { AuditLine } from '../../../api/audit.ts';
import { Chevron } from '../../components/chevron.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { TimedText } from '../../components/timed-text.tsx';
import { UndoLinks } from '../../components/undo-links.tsx';
import { lookOfAction } from '../../lib/audit-actions.ts';
import { formatClock, formatExactly, formatSecond } from '../../lib/format.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { useRepairRecord } from '../../lib/repair-record.ts';
import { outcomeOf } from './outcome.ts';
import { type Story, withoutSettledStarts } from './stories.ts';
import { Subjects } from './subjects.tsx';

export function StoryRow({ story: { lead, entries } }: { story: Story }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const launcher = useRepairLauncher();
  const { at, action, actor, summary, repair: id } = lead;
  const isAboutRepair = action.startsWith('repair.') && action !== 'repair.refused';
  const repair = useRepairRecord(isAboutRepair ? id : undefined, lead.position);
  const { look, note } = outcomeOf(lead, repair);
  const title = repair?.plan.title ?? entries.find((entry) => entry.action === 'repair.prepared')?.summary ?? summary;
  const reason = entries.findLast((entry) => entry.reason)?.reason;
  return (
    <li data-triage className="triage-row flex gap-3 px-4 py-3">
      <StatusIcon look={look} className="mt-0.5" />
      <div className="min-w-0 flex-1">
        <div className="flex items-baseline justify-between gap-4">
          <p className="wrap-anywhere min-w-0 text-muted">
            <span className="font-semibold text-ink">{look.label}</span> · <Subjects entries={entries} />
            <span className="max-sm:hidden"> · </span>
            <span className="inline-block max-sm:block">{actor}</span>
          </p>
          <time
            dateTime={new Date(at).toISOString()}
            title={formatExactly(at)}
            className="shrink-0 text-muted text-xs tabular-nums"
          >
            {formatClock(at)}
          </time>
        </div>
        <p className="wrap-anywhere mt-0.5">
          <TimedText text={title} />
        </p>
        {summary !== title && (
          <p className="wrap-anywhere text-muted">
            <TimedText text={summary} />
          </p>
        )}
        {note && <p className="wrap-anywhere text-muted">{note}</p>}
        {reason && <q className="wrap-anywhere block text-muted italic">{reason}</q>}
        {id && (
          <div className="mt-0.5 flex flex-wrap gap-x-4 text-xs/6">
            {entries.length > 1 && (
              <button
                type="button"
                aria-expanded={isOpen}
                className="link flex items-center gap-0.5"
                onClick={() => setOpen(!isOpen)}
              >
                <Chevron isOpen={isOpen} className="-ml-1" />
                Details
              </button>
            )}
            <button type="button" aria-haspopup="dialog" className="link" onClick={() => launcher.open(id)}>
              Open repair
            </button>
            {repair && <UndoLinks repair={repair} />}
          </div>
        )}
        {isOpen && (
          <ol className="mt-2 space-y-1.5 rounded-lg border bg-sunken px-3 py-2.5 text-xs/5">
            {withoutSettledStarts(entries).map((entry) => (
              <Entry key={entry.position} entry={entry} title={title} />
            ))}
          </ol>
        )}
      </div>
    </li>
  );
}

function Entry({ entry, title }: { entry: AuditLine; title: string }): ReactNode {
  const { at, action, actor, summary, reason } = entry;
  const look = lookOfAction(entry);
  return (
    <li className="flex gap-x-3 max-sm:flex-col">
      <span className="shrink-0 text-muted tabular-nums">{formatSecond(at)}</span>
      <span className="flex shrink-0 gap-1.5 font-medium sm:w-40">
        <StatusIcon look={look} className="mt-0.75 size-3.5" />
        {look.label}
      </span>
      <span className="wrap-anywhere min-w-0 space-x-2">
        {action.startsWith('repair.') && <span className="text-muted">{actor}</span>}
        {summary !== title && (
          <span>
            <TimedText text={summary} />
          </span>
        )}
        {reason && <q className="italic">{reason}</q>}
      </span>
    </li>
  );
}
