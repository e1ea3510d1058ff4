import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { count } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { Callout } from '../../components/callout.tsx';
import { formatMoment } from '../../lib/format.ts';

/** Takes the place of the status line where a plan is the only witness. */
export function ReportedStatus({
  view: { report, changes, checkedAt, unknownReason },
}: {
  view: ServiceView;
}): ReactNode {
  return (
    <section aria-label="Status" className="space-y-2">
      <p>
        <span className="font-semibold text-base">
          {report.kind} at {formatMoment(checkedAt)}
        </span>
        <span className="text-muted">
          , <Ago at={checkedAt} />
        </span>
      </p>
      <p className="max-w-4xl text-muted">
        {count(report.resources.length, 'resource')} that Driftline does not read, and so cannot repair.
        {changes.length > 0 && ' Apply the code, or put the live value in it and apply. Then push a new plan.'}
      </p>
      {unknownReason && (
        <Callout tone="neutral" icon={CircleHelp} title="It may have changed since">
          {unknownReason}
        </Callout>
      )}
    </section>
  );
}
