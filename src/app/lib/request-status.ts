import { CircleCheck, CircleDashed, CircleMinus, GitMerge, GitPullRequest, GitPullRequestClosed } from 'lucide-react';
import type { RequestStatus } from '../../core/code/request.ts';
import type { Look } from './status.ts';

/** How far a pull request has come. Only an apply is green: until then the difference is still there. */
export const REQUEST_STATUS = {
  opening: { label: 'Being opened', tone: 'neutral', icon: CircleDashed },
  open: { label: 'Open', tone: 'accent', icon: GitPullRequest },
  merged: { label: 'Merged', tone: 'accent', icon: GitMerge },
  applied: { label: 'Applied', tone: 'good', icon: CircleCheck },
  closed: { label: 'Closed', tone: 'neutral', icon: GitPullRequestClosed },
  lapsed: { label: 'No longer followed', tone: 'neutral', icon: CircleMinus },
} as const satisfies Record<RequestStatus, Look>;
