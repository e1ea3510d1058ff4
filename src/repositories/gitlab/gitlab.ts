import { z } from 'zod';
import type { Address } from '../hosted/address.ts';
import type { Api } from '../hosted/api.ts';
import { toBase64 } from '../hosted/base64.ts';
import type { Calls, Commit, FileWrite, Host, NewCommit } from '../hosted/host.ts';
import { Blob, BranchHead, DefaultBranch, ObjectId } from '../hosted/schemas.ts';
import { GitlabCommit, MergeRequest, Note, TreeEntry, User } from './answers.ts';

const PAGE = { per_page: 100 };

export const GITLAB: Host = {
  label: 'GitLab',
  noun: 'merge request',
  // A note may have a million characters, but a description only 1 MB, and a character takes up to three bytes.
  longestText: 333_000,
  filePage: '-/blob',
  scopes: {
    reading: 'the read_api scope and the Reporter role',
    requests: 'the api scope and the Developer role',
    comments: "the api scope and the Reporter role. A job's own token cannot comment",
  },
  allowed: {
    reading: [
      'GET /projects/*',
      'GET /projects/*/repository/branches/*',
      'GET /projects/*/repository/tree',
      'GET /projects/*/repository/blobs/*',
    ],
    requests: [
      'GET /projects/*/repository/compare',
      'GET /projects/*/repository/files/*',
      'POST /projects/*/repository/commits',
      'GET /projects/*/merge_requests',
      'GET /projects/*/merge_requests/*',
      'POST /projects/*/merge_requests',
      'PUT /projects/*/merge_requests/*',
    ],
    comments: [
      'GET /user',
      'GET /projects/*/merge_requests/*/notes',
      'POST /projects/*/merge_requests/*/notes',
      'PUT /projects/*/merge_requests/*/notes/*',
    ],
  },
  calls,
};

function calls(api: Api, address: Address): Calls {
  const project = ['projects', address.path.join('/')];
  const [repository, requests] = [project.concat('repository'), project.concat('merge_requests')];

  /**
   * With a file's last commit, GitLab refuses to write over a later one. A new branch needs no such check, and GitLab
   * would make it against the default branch.
   */
  async function guardOf({ path, old }: FileWrite, { isFirst, parent }: NewCommit): Promise<object> {
    if (isFirst || !old) return {};
    const answer = z.object({ last_commit_id: ObjectId });
    return api.get({ what: 'read a file', path: [...repository, 'files', path], query: { ref: parent }, answer });
  }

  return {
    defaultBranch: () => api.get({ what: 'show the repository', path: project, answer: DefaultBranch }),
    headOf: (branch) =>
      api.get({ what: 'show a branch', path: [...repository, 'branches', branch], answer: BranchHead }),
    entries: ({ revision, path }) =>
      api.list({
        what: 'list a folder',
        path: [...repository, 'tree'],
        query: { ref: revision, ...(path && { path }), ...PAGE },
        answer: z.array(TreeEntry),
      }),
    blob: (id) => api.get({ what: 'read a file', path: [...repository, 'blobs', id], answer: Blob }),
    async commitsBetween(from, to): Promise<Commit[]> {
      const [path, answer] = [[...repository, 'compare'], z.object({ commits: z.array(GitlabCommit) })];
      return (await api.get({ what: "list a branch's commits", path, query: { from, to }, answer })).commits;
    },
    async commit(commit): Promise<void> {
      const { branch, isFirst, parent, message, files } = commit;
      const actions = (await Promise.all(files.map(async (one) => actionsOf(one, await guardOf(one, commit))))).flat();
      await api.write('POST', {
        what: 'make a commit',
        path: [...repository, 'commits'],
        json: { branch, commit_message: message, actions, ...(isFirst && { start_sha: parent }) },
        answer: GitlabCommit,
      });
    },
    openRequests: () =>
      api.list({
        what: 'list the merge requests',
        path: requests,
        query: { state: 'opened', ...PAGE },
        answer: z.array(MergeRequest),
      }),
    request: (number) => api.get({ what: 'show the merge request', path: [...requests, number], answer: MergeRequest }),
    open: (branch, base, { title, description }) =>
      api.write('POST', {
        what: 'open a merge request',
        path: requests,
        json: { source_branch: branch, target_branch: base, title, description, remove_source_branch: true },
        answer: MergeRequest,
      }),
    reword: (number, { title, description }) =>
      api.write('PUT', {
        what: 'update the merge request',
        path: [...requests, number],
        json: { title, description },
        answer: MergeRequest,
      }),
    user: async () => (await api.get({ what: "name the token's user", path: ['user'], answer: User })).username,
    comments: (number) =>
      api.list({
        what: 'list the comments',
        path: [...requests, number, 'notes'],
        query: { sort: 'asc', ...PAGE },
        answer: z.array(Note),
      }),
    async addComment(number, body): Promise<void> {
      const path = [...requests, number, 'notes'];
      await api.write('POST', { what: 'add a comment', path, json: { body }, answer: Note });
    },
    async editComment(number, id, body): Promise<void> {
      const path = [...requests, number, 'notes', id];
      await api.write('PUT', { what: 'edit the comment', path, json: { body }, answer: Note });
    },
  };
}

function actionsOf({ path: file_path, text, old }: FileWrite, guard: object): object[] {
  if (text === undefined) return [{ action: 'delete', file_path, ...guard }];
  const write = { action: old ? 'update' : 'create', file_path, encoding: 'base64', content: toBase64(text), ...guard };
  return old?.mode === '100755' ? [write, { action: 'chmod', file_path, execute_filemode: true }] : [write];
}
