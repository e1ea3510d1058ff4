import { z } from 'zod';
import type { Comment, Commit, HostedRequest } from '../hosted/host.ts';
import { ObjectId, WebUrl } from '../hosted/schemas.ts';

export const TreeEntry = z.object({ name: z.string(), mode: z.string(), id: ObjectId });

export const GitlabCommit = z
  .object({ id: ObjectId, parent_ids: z.array(ObjectId), message: z.string() })
  .transform(({ id, parent_ids, message }): Commit => ({ id, parents: parent_ids, message }));

/** A request is locked for a moment while it is being merged. */
const STATUSES = { opened: 'open', locked: 'open', merged: 'merged', closed: 'closed' } as const;

export const MergeRequest = z
  .object({
    iid: z.number(),
    web_url: WebUrl,
    title: z.string(),
    state: z.enum(['opened', 'locked', 'merged', 'closed']),
    source_branch: z.string(),
    target_branch: z.string(),
    source_project_id: z.number().nullable(),
    target_project_id: z.number(),
  })
  .transform(
    (request): HostedRequest => ({
      number: request.iid,
      url: request.web_url,
      title: request.title,
      status: STATUSES[request.state],
      branch: request.source_branch,
      base: request.target_branch,
      isFromFork: request.source_project_id !== request.target_project_id,
    }),
  );

export const User = z.object({ username: z.string() });

export const Note = z
  .object({ id: z.number(), author: User.nullish(), body: z.string() })
  .transform(({ id, author, body }): Comment => ({ id, author: author?.username, body }));
