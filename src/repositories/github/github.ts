// github.com, GitHub Enterprise Cloud and GitHub Enterprise Server.
import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { SECOND } from '../../core/time/clock.ts';
import { isObject } from '../../core/value/json.ts';
import type { Answer } from '../../http/exchange.ts';
import { tolerate } from '../../http/refusal.ts';
import type { Address } from '../hosted/address.ts';
import type { Api } from '../hosted/api.ts';
import type { Calls, Entry, Host } from '../hosted/host.ts';
import { COMMON_ALLOWED, commonCalls, TreeEntry, WithSha } from './common-calls.ts';

const Ref = z.object({ object: WithSha });
const Tree = z.object({ tree: z.array(TreeEntry), truncated: z.boolean() });
const Viewer = z.object({ data: z.object({ viewer: z.object({ login: z.string() }) }) });

export const GITHUB: Host = {
  label: 'GitHub',
  noun: 'pull request',
  longestText: 65_536,
  filePage: 'blob',
  headers: { accept: 'application/vnd.github+json', 'user-agent': 'driftline' },
  scopes: {
    reading: 'read access to Contents',
    requests: 'write access to Contents and to Pull requests',
    comments: 'write access to Pull requests, which a workflow that runs for a fork does not get',
  },
  allowed: {
    reading: [...COMMON_ALLOWED.reading, 'GET /repos/*/*/git/ref/heads/*'],
    requests: [
      ...COMMON_ALLOWED.requests,
      'GET /repos/*/*/git/commits/*',
      'POST /repos/*/*/git/trees',
      'POST /repos/*/*/git/commits',
      'POST /repos/*/*/git/refs',
      'PATCH /repos/*/*/git/refs/heads/*',
    ],
    comments: [...COMMON_ALLOWED.comments, 'POST /graphql'],
  },
  isThrottled: (answer) => answer.status === 429 || (answer.status === 403 && speaksOfRate(answer)),
  retryAt: ({ headers }) =>
    headers.get('x-ratelimit-remaining') === '0'
      ? Number(headers.get('x-ratelimit-reset')) * SECOND || undefined
      : undefined,
  calls,
};

function speaksOfRate({ headers, body }: Answer): boolean {
  return headers.has('retry-after') || (isObject(body) && /rate limit/i.test(String(body.message)));
}

function calls(api: Api, address: Address): Calls {
  const git = ['repos', ...address.path, 'git'];
  const common = commonCalls(api, address, { per_page: 100 });
  return {
    ...common,

    headOf: async (branch) =>
      (await api.get({ what: 'show a branch', path: [...git, 'ref', 'heads', branch], answer: Ref })).object.sha,

    async entries({ id }): Promise<Entry[]> {
      const { tree, truncated } = await api.get({ what: 'list a folder', path: [...git, 'trees', id], answer: Tree });
      if (truncated) throw new Failure('A folder of the repository has more files than GitHub lists.');
      return tree;
    },

    async commit({ branch, isFirst, parent, message, files }): Promise<void> {
      const what = 'make a commit';
      const older = await api.get({ what, path: [...git, 'commits', parent], answer: z.object({ tree: WithSha }) });
      const entries = files.map(({ path, text, old }) => ({
        path,
        type: 'blob',
        mode: old?.mode ?? '100644',
        ...(text === undefined ? { sha: null } : { content: text }),
      }));
      const create = async (kind: string, json: object): Promise<string> =>
        (await api.write('POST', { what, path: [...git, kind], json, answer: WithSha })).sha;
      const tree = await create('trees', { base_tree: older.tree.sha, tree: entries });
      const sha = await create('commits', { message, tree, parents: [parent] });
      const [method, path, json] = isFirst
        ? (['POST', [...git, 'refs'], { ref: `refs/heads/${branch}`, sha }] as const)
        : (['PATCH', [...git, 'refs', 'heads', branch], { sha, force: false }] as const);
      await api.write(method, { what: 'push to a branch', path, json, answer: Ref });
    },

    // An app's token, as in Actions, has no user in the REST API.
    async user(): Promise<string> {
      const user = await common.user().catch(tolerate(403));
      if (user) return user;
      const { data } = await api.write('POST', {
        what: "name the token's user",
        root: address.api.replace(/\/v3$/, ''),
        path: ['graphql'],
        json: { query: '{ viewer { login } }' },
        answer: Viewer,
      });
      return data.viewer.login.replace(/(\[bot\])?$/, '[bot]');
    },
  };
}
