import {
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePause,
  CircleX,
  LoaderCircle,
  TriangleAlert,
} from 'lucide-react';
import type { Repair, RepairStatus } from '../../core/repair.ts';
import type { Look } from './status.ts';

export const REPAIR_STATUS: Record<RepairStatus, Look> = {
  prepared: { label: 'Prepared', tone: 'neutral', icon: CircleDashed },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: CircleMinus },
  lapsed: { label: 'Lapsed', tone: 'warning', icon: TriangleAlert },
  running: { label: 'Running', tone: 'accent', icon: LoaderCircle },
  paused: { label: 'Paused', tone: 'warning', icon: CirclePause },
  interrupted: { label: 'Interrupted', tone: 'warning', icon: CirclePause },
  abandoned: { label: 'Abandoned', tone: 'neutral', icon: CircleMinus },
  failed: { label: 'Failed', tone: 'danger', icon: CircleX },
  succeeded: { label: 'Succeeded', tone: 'good', icon: CircleCheck },
};

/** It stopped part way, and waits for a person to continue or abandon it. */
export function isHalted({ status }: Repair): boolean {
  return status === 'paused' || status === 'interrupted';
}

export function isUnderWay(repair: Repair): boolean {
  return repair.status === 'running' || isHalted(repair);
}

export function stepsDone({ journal }: Repair): number {
  return journal.filter(({ status }) => status === 'done').length;
}
