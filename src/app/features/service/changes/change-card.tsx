import clsx from 'clsx';
import { type ReactNode, useId, useMemo } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import type { OpenProblem } from '../../../../core/change/problems.ts';
import { repairsOf } from '../../../../core/change/repairs.ts';
import { SeverityBadge } from '../../../components/badge.tsx';
import { Visible } from '../../../components/diff/pieces.tsx';
import { SEVERITY } from '../../../lib/status.ts';
import { useHoldControls } from '../hold-controls.ts';
import { Byline } from './byline.tsx';
import { ChangeActions } from './change-actions.tsx';
import { ChangeDiff } from './change-diff.tsx';
import { ChangeRequests } from './change-requests.tsx';
import { contentsOf } from './contents.ts';
import { FindingRows } from './finding-rows.tsx';
import { marksOf, Obstacle, obstaclesIn } from './row-marks.tsx';
import { ServedVersion } from './served-version.tsx';
import { type Selection, useTicks } from './use-ticks.ts';

interface Props {
  change: OpenChange;
  view: ServiceView;
  /** All of the service's problems, by subject. */
  open: ReadonlyMap<string, OpenProblem>;
  selection: Selection;
  /** The worst change has the page's one primary button. */
  isFirst: boolean;
}

/** One act: what it broke, who did it and why, what to press, and its diff. */
export function ChangeCard({ change, view, open, selection, isFirst }: Props): ReactNode {
  const titleId = useId();
  const { HeldNote } = useHoldControls();
  const { report } = view;
  const contents = useMemo(() => contentsOf(change, report, open), [change, report, open]);
  const { problems, resources } = contents;
  const ticks = useTicks(problems, selection);
  const { ticked } = ticks;
  const scope = useMemo(
    () => (ticked.length > 0 ? { problems: ticked, isTicked: true } : { problems, isTicked: false }),
    [problems, ticked],
  );
  const repairs = useMemo(() => repairsOf(scope, report.offers, open), [scope, report, open]);
  const obstacles = useMemo(() => obstaclesIn(change, report), [change, report]);
  const isChoosing = problems.length > 1 || scope.isTicked || Boolean(repairs.restore?.canTakeMore);
  const marks = marksOf({ change, open, obstacles, locations: view.locations, ticks: isChoosing ? ticks : undefined });
  const holdIds = new Set(problems.map(({ episode }) => episode?.hold));
  const isOutage = change.severity === 'critical' && !change.isHeld;
  return (
    <article
      aria-labelledby={titleId}
      data-triage="change"
      data-tone={SEVERITY[change.severity].tone}
      tabIndex={-1}
      className={clsx('min-w-0 overflow-clip rounded-xl border bg-surface shadow-card', isOutage && 'border-tone-fill')}
    >
      <header className={clsx('space-y-1.5 px-4 pt-3.5', isOutage && 'bg-tone-wash pb-3')}>
        <div className="wrap-anywhere">
          <span className="float-left mt-1 mr-2.5 flex">
            <SeverityBadge severity={change.severity} />
          </span>
          <h2 id={titleId} className="font-semibold text-lg max-sm:text-base/7">
            <Visible text={change.summary} />
          </h2>
        </div>
        <Byline change={change} problems={problems} now={view.now} />
        {change === view.changes.find(({ cause }) => !cause) && <ServedVersion view={view} />}
        <ChangeRequests change={change} view={view} />
        {view.holds
          .filter(({ id }) => holdIds.has(id))
          .map((hold) => (
            <HeldNote key={hold.id} hold={hold} />
          ))}
      </header>
      <ChangeActions
        view={view}
        contents={contents}
        scope={scope}
        repairs={repairs}
        ticks={ticks}
        isPrimary={isFirst || scope.isTicked}
      />
      {obstacles.shared && (
        <div className="px-4 pb-3">
          <Obstacle
            title={`${obstacles.shared.rows.toLocaleString()} of these cannot be repaired here, for one reason.`}
          >
            {obstacles.shared.reason}
          </Obstacle>
        </div>
      )}
      <FindingRows change={change} items={contents.aboveDiff} report={report} marks={marks} />
      <ChangeDiff change={change} resources={resources} report={report} marks={marks} />
      <FindingRows change={change} items={contents.belowDiff} report={report} marks={marks} />
    </article>
  );
}
