import { ChevronLeft, ChevronRight, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MomentView } from '../../../../api/history.ts';
import type { ServiceView } from '../../../../api/views.ts';
import { isAwaitingScan } from '../../../../core/episode/seen-at.ts';
import { HOUR } from '../../../../core/time/clock.ts';
import { Ago } from '../../../components/ago.tsx';
import { Button } from '../../../components/button.tsx';
import { ErrorCallout } from '../../../components/callout.tsx';
import { PanelNote } from '../../../components/panel.tsx';
import { formatExactly } from '../../../lib/format.ts';
import type { Span } from '../../../lib/spans.ts';
import { useRange } from '../../../lib/use-range.ts';
import { useMoment, useWholeHistory } from '../api.ts';
import { isGood, latestRead } from '../timeline/bands.ts';
import { marksOf } from '../timeline/marks.ts';
import { Happenings } from './happenings.tsx';
import { MomentLink } from './moment-link.tsx';
import { PastFrame } from './past-frame.tsx';
import { ProblemsThen, VerdictsThen } from './report-then.tsx';
import { usePast } from './use-past.ts';

interface Props {
  view: ServiceView;
  range: Span;
  at: number;
}

export function MomentPanel({ view, range, at }: Props): ReactNode {
  const { open, compare } = usePast();
  const [, { zoom }] = useRange();
  const { data: moment, error } = useMoment(view.report, at);
  // The change before this one may lie outside the timeline's range.
  const whole = useWholeHistory(view.report);
  const known = whole.data ?? view;
  const marks = marksOf(known);
  const stops = known.observations.filter((observation) => !isAwaitingScan(observation));
  const changes = [...stops.map(({ from }) => from), ...marks.map(({ seenAt }) => seenAt)].sort((a, b) => a - b);
  const [previous, next] = [changes.findLast((change) => change < at), changes.find((change) => change > at)];
  // While the next moment loads, the title stays with what is still shown.
  const shownAt = moment?.at ?? at;
  const isRead = moment?.observation !== undefined && isGood(moment.observation);
  const isFuture = shownAt > view.now;
  return (
    <PastFrame
      title={`As it was on ${formatExactly(shownAt)}`}
      subject={(moment || error) && (whole.data || whole.error) ? String(shownAt) : undefined}
      summary={
        <>
          {!isFuture && (
            <>
              The past, <Ago at={shownAt} /> ·{' '}
            </>
          )}
          Read-only
          {!isFuture && (at < range.from || at > range.to) && (
            <button
              type="button"
              className="link ml-2"
              onClick={() => zoom({ from: at - 12 * HOUR, to: Math.min(at + 12 * HOUR, view.now) })}
            >
              Show on the timeline
            </button>
          )}
        </>
      }
      actions={
        <>
          <Button disabled={previous === undefined} onClick={() => previous !== undefined && open(previous)}>
            <ChevronLeft />
            Previous change
          </Button>
          <Button disabled={next === undefined} onClick={() => next !== undefined && open(next)}>
            Next change
            <ChevronRight />
          </Button>
          <Button disabled={!moment?.report} onClick={() => compare(at, latestRead(view))}>
            <GitCompareArrows />
            Compare with now
          </Button>
        </>
      }
    >
      {!moment && !error && <PanelNote>Loading…</PanelNote>}
      {!moment && error && (
        <div className="p-4">
          <ErrorCallout title="This moment could not be loaded" error={error} />
        </div>
      )}
      {moment && !isRead && (
        <Gap
          moment={moment}
          isFuture={isFuture}
          isUnscanned={shownAt > view.checkedAt && view.verdicts.health !== 'unknown'}
        />
      )}
      {moment?.report && <VerdictsThen moment={moment} report={moment.report} />}
      {moment && <Happenings marks={marks} at={shownAt} />}
      {moment?.report && isRead && <ProblemsThen moment={moment} report={moment.report} />}
    </PastFrame>
  );
}

interface GapProps {
  moment: MomentView;
  isFuture: boolean;
  /** It lies after the latest scan, and the next is not overdue. */
  isUnscanned: boolean;
}

function Gap({ moment: { observation, readBefore, readAfter }, isFuture, isUnscanned }: GapProps): ReactNode {
  const gap = observation?.isBetweenScans
    ? 'It had just been changed, and not yet scanned'
    : 'A gap: there was no good read at this time';
  const why = isUnscanned ? 'The next scan has yet to cover this time' : gap;
  return (
    <div className="space-y-1 px-4 py-5 text-center">
      <p className="font-semibold">{isFuture ? 'This time has not come yet' : why}</p>
      {!isFuture && !isUnscanned && <p className="text-muted">Driftline cannot vouch for how the service stood.</p>}
      <p className="flex flex-wrap justify-center gap-x-6 text-muted">
        {readBefore !== undefined && (
          <span>
            Good read before: <MomentLink at={readBefore} />
          </span>
        )}
        {readAfter !== undefined && (
          <span>
            Good read after: <MomentLink at={readAfter} />
          </span>
        )}
      </p>
    </div>
  );
}
