import { EqualNot } from 'lucide-react';
import type { FeedChange } from '../../../api/feed.ts';
import type { ActKind } from '../../../core/episode/event.ts';
import { capitalised } from '../../../core/text/words.ts';
import { MARKS } from '../../lib/marks.ts';
import type { Look } from '../../lib/status.ts';

export const KINDS: Record<ActKind, Look> = {
  ...MARKS,
  // An apply can do harm too.
  apply: { ...MARKS.apply, tone: 'neutral' },
  drift: { label: 'Drift found', tone: 'warning', icon: EqualNot },
};

const DEEDS: Record<ActKind, string> = {
  activation: 'activated',
  rollback: 'rolled back',
  deactivation: 'deactivated',
  edit: 'edited',
  contents: 'changed items or entries',
  apply: 'applied',
  refresh: 'refreshed state',
  repair: 'repaired through Driftline',
  drift: 'changed it',
};

/** Such as "activated v4", to follow a name. */
export function deedOf({ kind, version }: Pick<FeedChange, 'kind' | 'version'>): string {
  if (!version) return DEEDS[kind];
  if (kind === 'repair') return `${DEEDS.repair}, as ${version}`;
  return `${DEEDS[kind]}${kind === 'rollback' ? ' to' : ''} ${version}`;
}

/** The same where nobody is named. */
export function unsignedDeedOf(change: FeedChange): string {
  if (change.wasAlreadyThere) return 'Already there at the first scan, author unknown';
  if (change.kind === 'drift') return 'First seen by a scan, author unknown';
  if (change.kind === 'contents') return 'No state manages it, so it is not drift. Author unknown';
  const deed = capitalised(deedOf(change));
  // Where nothing more is known, the summary is the deed.
  return change.summary === deed ? 'Author unknown' : `${deed}, author unknown`;
}
