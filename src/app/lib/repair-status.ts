import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  CirclePause,
  CircleX,
  Eye,
  LoaderCircle,
  TriangleAlert,
  Users,
  UserX,
} from 'lucide-react';
import type { Capabilities } from '../../core/capabilities.ts';
import type { Dismissal } from '../../core/repair/acts.ts';
import { mayHaveChangedService } from '../../core/repair/effect.ts';
import { isHalted, type Repair, type RepairStatus } from '../../core/repair/repair.ts';
import type { Step, StepRecord } from '../../core/repair/step.ts';
import { TERMS } from '../../core/text/terms.ts';
import type { Look } from './status.ts';

export const REPAIR_STATUS: Record<RepairStatus, Look> = {
  prepared: { label: 'Prepared', tone: 'neutral', icon: CircleDashed },
  requested: { label: 'Awaits approval', tone: 'accent', icon: Users },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: CircleMinus },
  lapsed: { label: TERMS.lapsed.label, tone: 'warning', icon: TriangleAlert },
  running: { label: 'Running', tone: 'accent', icon: LoaderCircle },
  paused: { label: 'Paused', tone: 'warning', icon: CirclePause },
  interrupted: { label: 'Interrupted', tone: 'warning', icon: CirclePause },
  abandoned: { label: 'Abandoned', tone: 'neutral', icon: CircleMinus },
  failed: { label: 'Failed', tone: 'danger', icon: CircleX },
  succeeded: { label: 'Succeeded', tone: 'good', icon: CircleCheck },
};

export const STEP_STATUS: Record<StepRecord['status'], Look> = {
  started: { label: 'In progress', tone: 'accent', icon: LoaderCircle },
  done: { label: 'Done', tone: 'good', icon: CircleCheck },
  failed: { label: 'Failed', tone: 'danger', icon: CircleX },
  unclear: { label: 'Outcome unclear', tone: 'warning', icon: CircleHelp },
  asked: { label: 'Needs an answer', tone: 'warning', icon: CirclePause },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: CircleMinus },
};

/** It did not reach its last step, and not because it has something to ask. */
export function hasStopped(repair: Repair): boolean {
  return ['failed', 'interrupted', 'abandoned', 'lapsed'].includes(repair.status) && !isDismissed(repair);
}

export function isUnderWay(repair: Repair): boolean {
  return repair.status === 'running' || isHalted(repair);
}

/** It was cancelled or lapsed in review, and never ran. */
export function isDismissed({ status, confirmedAt }: Repair): boolean {
  return (status === 'cancelled' || status === 'lapsed') && confirmedAt === undefined;
}

/** The step that a running repair is waiting on, if it is waiting. */
export function waitOf({ status, plan, journal }: Repair): { step: Step; record: StepRecord } | undefined {
  const record = journal.findLast((entry) => entry.status === 'started');
  const step = plan.steps.find(({ id }) => id === record?.step);
  return status === 'running' && record && step?.wait ? { step, record } : undefined;
}

/** Whether visitors may have noticed it. They are never served by a staging network. */
export function mayBeLive(repair: Repair, capabilities: Capabilities | undefined): boolean {
  const staging = capabilities?.stagingIntent;
  const onStaging = repair.plan.steps
    .filter(({ intent }) => staging && Object.entries(staging).every(([name, value]) => intent[name] === value))
    .map(({ id }) => id);
  return mayHaveChangedService({ ...repair, journal: repair.journal.filter(({ step }) => !onStaging.includes(step)) });
}

export const DISMISSALS: Record<Dismissal, Look> = {
  previewed: { label: 'Repair previewed', tone: 'neutral', icon: Eye },
  refused: { label: 'Repair refused', tone: 'warning', icon: Ban },
  declined: { label: 'Approval declined', tone: 'warning', icon: UserX },
  withdrawn: { label: 'Request withdrawn', tone: 'neutral', icon: CircleMinus },
};
