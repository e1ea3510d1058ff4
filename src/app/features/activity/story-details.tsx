import type { ReactNode } from 'react';
import type { AuditLine } from '../../../api/audit.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { Reason } from '../../components/reason.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { TimedText } from '../../components/timed-text.tsx';
import { lookOfAction } from '../../lib/audit-actions.ts';
import { formatSecond } from '../../lib/format.ts';
import { useWholeStory } from './api.ts';
import { withoutSettledStarts } from './stories.ts';

/** `found` stands in until all of the repair's entries have come. */
export function StoryDetails({ repair, found }: { repair: Repair; found: readonly AuditLine[] }): ReactNode {
  const entries = useWholeStory(repair) ?? found;
  return (
    <ol className="mt-2 space-y-1.5 rounded-lg border bg-sunken px-3 py-2.5 text-xs/5">
      {withoutSettledStarts(entries).map((entry) => (
        <Entry key={entry.position} entry={entry} title={repair.plan.title} />
      ))}
    </ol>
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
        {reason && <Reason text={reason} />}
      </span>
    </li>
  );
}
