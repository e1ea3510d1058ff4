import { type ReactNode, useState } from 'react';
import { Chevron } from '../../components/chevron.tsx';
import { Reason } from '../../components/reason.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { TimedText } from '../../components/timed-text.tsx';
import { UndoLinks } from '../../components/undo-links.tsx';
import { formatClock, formatExactly } from '../../lib/format.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { useRepairRecord } from '../../lib/repair-record.ts';
import { outcomeOf, reasonsOf } from './outcome.ts';
import type { Story } from './stories.ts';
import { StoryDetails } from './story-details.tsx';
import { Subjects } from './subjects.tsx';

export function StoryRow({ story: { lead, entries } }: { story: Story }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const launcher = useRepairLauncher();
  const { at, action, actor, summary, repair: id } = lead;
  const isAboutRepair = action.startsWith('repair.') && action !== 'repair.refused';
  const repair = useRepairRecord(isAboutRepair ? id : undefined, lead.position);
  const { look, note } = outcomeOf(lead, repair);
  const title = repair?.plan.title ?? entries.find((entry) => entry.action === 'repair.prepared')?.summary ?? summary;
  const reasons = reasonsOf(entries, repair);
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
        {reasons.map(({ by, reason }) => (
          <p key={`${by} ${reason}`} className="wrap-anywhere text-muted">
            {(reasons.length > 1 || by !== actor) && `${by}: `}
            <Reason text={reason} />
          </p>
        ))}
        {id && (
          <div className="mt-0.5 flex flex-wrap gap-x-4 text-xs/6">
            {repair && (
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
        {isOpen && repair && <StoryDetails repair={repair} found={entries} />}
      </div>
    </li>
  );
}
