// How each action in the audit log reads.

import {
  Ban,
  Check,
  CircleDot,
  CircleMinus,
  DatabaseBackup,
  DatabaseZap,
  FileUp,
  GitPullRequestArrow,
  KeyRound,
  LogIn,
  LogOut,
  Moon,
  Pause,
  Play,
  ShieldAlert,
  Sun,
  UserCheck,
} from 'lucide-react';
import type { AuditEntry } from '../../core/audit.ts';
import { termInSentence } from '../../core/text/terms.ts';
import { DISMISSALS, REPAIR_STATUS, STEP_STATUS } from './repair-status.ts';
import type { Look } from './status.ts';

const ACTIONS = new Map<string, Look>([
  ['repair.prepared', { ...REPAIR_STATUS.prepared, label: 'Opened for review' }],
  ['repair.confirmed', { label: 'Repair confirmed', tone: 'accent', icon: Play }],
  ['repair.requested', { ...REPAIR_STATUS.requested, label: 'Approval asked for' }],
  ['repair.approved', { label: 'Repair approved', tone: 'accent', icon: UserCheck }],
  ['repair.approval-overridden', { label: 'Approval overridden', tone: 'warning', icon: ShieldAlert }],
  ['access.signed-in', { label: 'Signed in', tone: 'neutral', icon: LogIn }],
  ['access.signed-out', { label: 'Signed out', tone: 'neutral', icon: LogOut }],
  ['access.emergency', { label: 'Emergency sign-in', tone: 'warning', icon: ShieldAlert }],
  ['access.token-issued', { label: 'Token issued', tone: 'accent', icon: KeyRound }],
  ['access.revoked', { label: 'Revoked', tone: 'neutral', icon: CircleMinus }],
  ['access.suspended', { label: 'Suspended', tone: 'warning', icon: Pause }],
  ['access.resumed', { label: 'Resumed', tone: 'accent', icon: Play }],
  ['store.restored', { label: 'Backup restored', tone: 'accent', icon: DatabaseBackup }],
  ['store.key-replaced', { label: 'Digest key replaced', tone: 'warning', icon: KeyRound }],
  ['store.scrubbed', { label: 'Secrets masked', tone: 'warning', icon: KeyRound }],
  ['store.damaged', { label: 'Damaged entry', tone: 'warning', icon: DatabaseZap }],
  ['store.discarded', { label: 'Damaged row discarded', tone: 'warning', icon: DatabaseZap }],
  ['access.refused', { label: 'Access refused', tone: 'warning', icon: Ban }],
  ['repair.continued', { label: 'Repair continued', tone: 'accent', icon: Play }],
  ['repair.refused', { label: 'Repair refused', tone: 'warning', icon: Ban }],
  ...(['cancelled', 'paused', 'interrupted', 'abandoned', 'failed', 'succeeded'] as const).map(
    (status) => [`repair.${status}`, { ...REPAIR_STATUS[status], label: `Repair ${status}` }] as const,
  ),
  ['repair.lapsed', { ...REPAIR_STATUS.lapsed, label: `Repair ${termInSentence('lapsed')}` }],
  ['step.started', { label: 'Step started', tone: 'neutral', icon: CircleDot }],
  ['step.done', { ...STEP_STATUS.done, label: 'Step done' }],
  ['step.failed', { ...STEP_STATUS.failed, label: 'Step failed' }],
  ['step.unclear', STEP_STATUS.unclear],
  ['step.asked', { ...STEP_STATUS.asked, label: 'The CDN asked a question' }],
  ['step.cancelling', { ...STEP_STATUS.cancelled, label: 'Asked to cancel a step' }],
  ['step.cancelled', { ...STEP_STATUS.cancelled, label: 'Step cancelled' }],
  ['hold.placed', { label: 'Hold placed', tone: 'accent', icon: Pause }],
  ['hold.released', { label: 'Hold released', tone: 'neutral', icon: Play }],
  ['hold.ended', { label: 'Hold ended', tone: 'neutral', icon: Play }],
  ['standby.set', { label: 'Put on standby', tone: 'accent', icon: Moon }],
  ['standby.cleared', { label: 'Taken off standby', tone: 'neutral', icon: Sun }],
  ['episode.accepted', { label: 'Accepted as intended', tone: 'accent', icon: Check }],
  ['request.confirmed', { label: 'Pull request confirmed', tone: 'accent', icon: GitPullRequestArrow }],
  ['request.opened', { label: 'Pull request opened', tone: 'accent', icon: GitPullRequestArrow }],
  ['request.updated', { label: 'Pull request updated', tone: 'accent', icon: GitPullRequestArrow }],
  ['request.merged', { label: 'Pull request merged', tone: 'neutral', icon: GitPullRequestArrow }],
  ['request.applied', { label: 'Pull request applied', tone: 'neutral', icon: Check }],
  ['request.closed', { label: 'Pull request closed', tone: 'neutral', icon: CircleMinus }],
  ['request.lapsed', { label: 'Pull request overtaken', tone: 'neutral', icon: CircleMinus }],
  ['request.refused', { label: 'Pull request refused', tone: 'neutral', icon: Ban }],
  ['plan.agreed', { label: 'Plan ended drift', tone: 'neutral', icon: GitPullRequestArrow }],
  ['plan.reviewed', { label: 'Plan reviewed', tone: 'neutral', icon: GitPullRequestArrow }],
  ['state.pushed', { label: 'State pushed', tone: 'neutral', icon: FileUp }],
  ['state.accepted', { label: 'State accepted', tone: 'accent', icon: Check }],
  ['state.forgotten', { label: 'State forgotten', tone: 'neutral', icon: CircleMinus }],
  ['state.removed', { label: 'State removed', tone: 'neutral', icon: CircleMinus }],
]);

export function lookOfAction({ action, dismissal }: Pick<AuditEntry, 'action' | 'dismissal'>): Look {
  if (dismissal) return DISMISSALS[dismissal];
  return ACTIONS.get(action) ?? { label: action.replaceAll('.', ' '), tone: 'neutral', icon: CircleDot };
}
