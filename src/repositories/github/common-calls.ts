// The calls and answers that Gitea has in common with GitHub.
import { z } from 'zod';
import type { AllowedCall } from '../../http/allow-list.ts';
import type { Address } from '../hosted/address.ts';
import type { Api, Purpose } from '../hosted/api.ts';
import type { Calls, Comment, Commit, Entry, HostedRequest } from '../hosted/host.ts';
import { Blob, DefaultBranch, ObjectId, WebUrl } from '../hosted/schemas.ts';

export const COMMON_ALLOWED: Record<Purpose, AllowedCall[]> = {
  reading: ['GET /repos/*/*', 'GET /repos/*/*/git/trees/*', 'GET /repos/*/*/git/blobs/*'],
  requests: [
    'GET /repos/*/*/compare/*',
    'GET /repos/*/*/pulls',
    'GET /repos/*/*/pulls/*',
    'POST /repos/*/*/pulls',
    'PATCH /repos/*/*/pulls/*',
  ],
  comments: [
    'GET /user',
    'GET /repos/*/*/issues/*/comments',
    'POST /repos/*/*/issues/*/comments',
    'PATCH /repos/*/*/issues/comments/*',
  ],
};

export const WithSha = z.object({ sha: ObjectId });

export const TreeEntry = z
  .object({ path: z.string(), mode: z.string(), sha: ObjectId, size: z.number().optional() })
  .transform(({ path, mode, sha, size }): Entry => ({ name: path, mode, id: sha, size }));

const Comparison = z.object({
  commits: z.array(
    z
      .object({ sha: ObjectId, parents: z.array(WithSha), commit: z.object({ message: z.string() }) })
      .transform(
        ({ sha, parents, commit }): Commit => ({ id: sha, parents: parents.map(({ sha }) => sha), ...commit }),
      ),
  ),
});

/** The repository of a deleted fork is null. */
const Side = z.object({ ref: z.string(), repo: z.object({ id: z.number() }).nullish() });

const Pull = z
  .object({
    number: z.number(),
    html_url: WebUrl,
    title: z.string(),
    state: z.enum(['open', 'closed']),
    merged_at: z.string().nullish(),
    head: Side,
    base: Side,
  })
  .transform(
    ({ number, html_url, title, state, merged_at, head, base }): HostedRequest => ({
      number,
      title,
      url: html_url,
      status: merged_at ? 'merged' : state,
      branch: head.ref,
      base: base.ref,
      isFromFork: head.repo?.id !== base.repo?.id,
    }),
  );

const User = z.object({ login: z.string() });

const IssueComment = z
  .object({ id: z.number(), user: User.nullish(), body: z.string().nullish() })
  .transform(({ id, user, body }): Comment => ({ id, author: user?.login, body: body ?? '' }));

/** `pageSize` is the query that asks for the host's largest page. */
export function commonCalls(
  api: Api,
  address: Address,
  pageSize: Record<string, number>,
): Omit<Calls, 'headOf' | 'entries' | 'commit'> {
  const repo = ['repos', ...address.path];
  const [pulls, issues] = [repo.concat('pulls'), repo.concat('issues')];
  return {
    defaultBranch: () => api.get({ what: 'show the repository', path: repo, answer: DefaultBranch }),
    blob: (id) => api.get({ what: 'read a file', path: [...repo, 'git', 'blobs', id], answer: Blob }),
    async commitsBetween(base, tip): Promise<Commit[]> {
      const path = [...repo, 'compare', `${base}...${tip}`];
      return (await api.get({ what: "list a branch's commits", path, answer: Comparison })).commits;
    },
    openRequests: () =>
      api.list({
        what: 'list the pull requests',
        path: pulls,
        query: { state: 'open', ...pageSize },
        answer: z.array(Pull),
      }),
    request: (number) => api.get({ what: 'show the pull request', path: [...pulls, number], answer: Pull }),
    open: (head, base, { title, description }) =>
      api.write('POST', {
        what: 'open a pull request',
        path: pulls,
        json: { head, base, title, body: description },
        answer: Pull,
      }),
    reword: (number, { title, description }) =>
      api.write('PATCH', {
        what: 'update the pull request',
        path: [...pulls, number],
        json: { title, body: description },
        answer: Pull,
      }),
    user: async () => (await api.get({ what: "name the token's user", path: ['user'], answer: User })).login,
    comments: (number) =>
      api.list({
        what: 'list the comments',
        path: [...issues, number, 'comments'],
        query: pageSize,
        answer: z.array(IssueComment),
      }),
    async addComment(number, body): Promise<void> {
      const path = [...issues, number, 'comments'];
      await api.write('POST', { what: 'add a comment', path, json: { body }, answer: IssueComment });
    },
    async editComment(_, id, body): Promise<void> {
      const path = [...issues, 'comments', id];
      await api.write('PATCH', { what: 'edit the comment', path, json: { body }, answer: IssueComment });
    },
  };
}
