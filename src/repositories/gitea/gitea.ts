import { z } from 'zod';
import { COMMON_ALLOWED, commonCalls, TreeEntry, WithSha } from '../github/common-calls.ts';
import type { Address } from '../hosted/address.ts';
import type { Api } from '../hosted/api.ts';
import { toBase64 } from '../hosted/base64.ts';
import type { Calls, Entry, FileWrite, Host } from '../hosted/host.ts';
import { BranchHead } from '../hosted/schemas.ts';

const Tree = z.object({ tree: z.array(TreeEntry).nullable(), total_count: z.number(), page: z.number() });

export const GITEA: Host = {
  label: 'Gitea',
  noun: 'pull request',
  // It states no limit, and this is GitHub's.
  longestText: 65_536,
  filePage: 'src/commit',
  scopes: {
    reading: 'the read:repository scope',
    requests: 'the write:repository scope, and a user with write access',
    comments: 'the write:issue and read:user scopes',
  },
  allowed: {
    reading: [...COMMON_ALLOWED.reading, 'GET /repos/*/*/branches/*'],
    requests: [...COMMON_ALLOWED.requests, 'POST /repos/*/*/branches', 'POST /repos/*/*/contents'],
    comments: COMMON_ALLOWED.comments,
  },
  calls,
};

function calls(api: Api, address: Address): Calls {
  const repo = ['repos', ...address.path];
  return {
    ...commonCalls(api, address, { limit: 50 }),

    headOf: (branch) => api.get({ what: 'show a branch', path: [...repo, 'branches', branch], answer: BranchHead }),

    // The server chooses the size of a page, and may call the last one truncated too.
    entries({ id }): Promise<Entry[]> {
      let listed = 0;
      return api.pages({ what: 'list a folder', path: [...repo, 'git', 'trees', id], answer: Tree }, ({ body }) => {
        const items = body.tree ?? [];
        listed += items.length;
        return { items, hasMore: items.length > 0 && listed < body.total_count };
      });
    },

    async commit({ branch, isFirst, parent, message, files }): Promise<void> {
      // A commit can start a branch only from another's head, which may have moved.
      if (isFirst)
        await api.write('POST', {
          what: 'create a branch',
          path: [...repo, 'branches'],
          json: { new_branch_name: branch, old_ref_name: parent },
          answer: BranchHead,
          ifFailed: "It also answers so when the name is protected. Let the token's user push to Driftline's branches.",
        });
      await api.write('POST', {
        what: 'make a commit',
        path: [...repo, 'contents'],
        json: { branch, message, files: files.map(operationOf) },
        answer: z.object({ commit: WithSha }),
      });
    },
  };
}

function operationOf({ path, text, old }: FileWrite): object {
  if (text === undefined) return { operation: 'delete', path, sha: old?.id };
  return { operation: old ? 'update' : 'create', path, sha: old?.id, content: toBase64(text) };
}
