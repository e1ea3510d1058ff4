// Answers that are alike at every host.
import { z } from 'zod';

/** SHA-1 or SHA-256. */
export const ObjectId = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/);

export const WebUrl = z.url({ protocol: /^https?$/ });

export const Blob = z.object({ size: z.number(), content: z.string().nullish() });

export const DefaultBranch = z
  .object({ id: z.number(), default_branch: z.string().nullish() })
  .transform(({ default_branch }) => default_branch ?? null);

/** GitLab's and Gitea's. */
export const BranchHead = z.object({ commit: z.object({ id: ObjectId }) }).transform(({ commit }) => commit.id);
