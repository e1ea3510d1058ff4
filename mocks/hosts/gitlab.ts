// GitLab's REST API, after its documentation. The project is private.
import { z } from 'zod';
import { type Call, created, type Dialect, fail, fromBase64, paged, toBase64 } from './api.ts';
import { below, type Commit, EXECUTABLE, PLAIN } from './git.ts';
import type { Comment, Pull } from './repository.ts';

const PROJECT = '/projects/:project';
const REQUESTS = `${PROJECT}/merge_requests`;
const PAGING = { parameter: 'per_page', usual: 20, most: 100 };
const STATES = { open: 'opened', merged: 'merged', closed: 'closed' };
const USER = 'driftline-bot';
const Text = z.string().max(1_000_000);
const Title = z.string().min(1).max(255);

const NewCommit = z.strictObject({
  branch: z.string(),
  commit_message: z.string(),
  start_sha: z.string().optional(),
  actions: z.array(
    z.object({
      action: z.enum(['create', 'update', 'delete', 'chmod']),
      file_path: z.string(),
      content: z.string().default(''),
      encoding: z.enum(['text', 'base64']).default('text'),
      last_commit_id: z.string().optional(),
      execute_filemode: z.boolean().optional(),
    }),
  ),
});

export const GITLAB: Dialect = {
  defaultUrl: 'https://gitlab.com/acme/platform/edge',
  prefix: /^(\/\w+)?\/api\/v4(?=\/projects\/|\/user$)/,
  invalid: 400,

  admit({ token, param, fullName }, route): void {
    // A job's token reaches none of these calls.
    if (token === 'unknown' || token === 'pipeline') fail(401, '401 Unauthorized');
    if (!route.includes(PROJECT)) return void (token === 'none' && fail(401, '401 Unauthorized'));
    if (token === 'none' || param('project') !== fullName) notFound('Project');
    if (token === 'read' && !route.startsWith('GET')) fail(403, { error: 'insufficient_scope', scope: 'api' });
  },

  routes: {
    'GET /user': () => ({ id: 7, username: USER }),
    [`GET ${PROJECT}`]: ({ repository }) => ({ id: 1, default_branch: repository.defaultBranch }),

    [`GET ${PROJECT}/repository/branches/:branch`]: ({ repository, param }) => ({
      name: param('branch'),
      commit: { id: repository.head(param('branch')) ?? notFound('Branch') },
    }),
    [`GET ${PROJECT}/repository/tree`]: (call) => {
      const { git, defaultBranch } = call.repository;
      const [all, path] = [git.filesAt(call.query.get('ref') ?? defaultBranch), call.query.get('path')];
      const files = all && path ? below(all, path) : all;
      const entries = git.children(files?.size ? files : notFound('Tree')).map(({ size: _, ...entry }) => entry);
      return paged(call, entries, PAGING);
    },
    [`GET ${PROJECT}/repository/blobs/:sha`]: ({ repository, param }) => {
      const bytes = repository.git.blobs.get(param('sha')) ?? notFound('Blob');
      return { sha: param('sha'), size: bytes.length, encoding: 'base64', content: toBase64(bytes) };
    },
    [`GET ${PROJECT}/repository/files/:path`]: ({ repository: { git }, param, query }) => {
      const [path, ref] = [param('path'), query.get('ref') ?? fail(400, { error: 'ref is missing' })];
      const { id } = git.filesAt(ref)?.get(path) ?? notFound('File');
      return { file_path: path, blob_id: id, last_commit_id: git.lastChangeOf(path, ref)?.id };
    },
    [`GET ${PROJECT}/repository/compare`]: ({ repository, query }) => ({
      commits: repository.git.between(query.get('from') ?? '', query.get('to') ?? '').map(commitView),
    }),
    [`POST ${PROJECT}/repository/commits`]: (call) => created(commitView(commit(call))),

    [`GET ${REQUESTS}`]: (call) => {
      const state = call.query.get('state') ?? 'all';
      const pulls = call.repository.pulls.filter(({ status }) => state === 'all' || STATES[status] === state);
      return paged(call, pulls.map((pull) => requestView(call, pull)).reverse(), PAGING);
    },
    [`GET ${REQUESTS}/:iid`]: (call) => requestView(call, pullOf(call)),
    [`POST ${REQUESTS}`]: (call) => {
      const {
        source_branch: branch,
        target_branch: base,
        title,
        description,
      } = call.body(
        z.object({ source_branch: z.string(), target_branch: z.string(), title: Title, description: Text.default('') }),
      );
      const other = call.repository.openFrom(branch, base);
      if (other)
        fail(409, { message: [`Another open merge request already exists for this source branch: !${other.number}`] });
      const pull = call.repository.open({ branch, base, title });
      pull.description = afterQuickActions(pull, description);
      return created(requestView(call, pull));
    },
    [`PUT ${REQUESTS}/:iid`]: (call) => {
      const pull = pullOf(call);
      const { title = pull.title, description = pull.description } = call.body(
        z.object({ title: Title, description: Text }).partial(),
      );
      return requestView(call, Object.assign(pull, { title, description: afterQuickActions(pull, description) }));
    },

    [`GET ${REQUESTS}/:iid/notes`]: (call) => {
      const notes = pullOf(call).comments.map(noteView);
      return paged(call, call.query.get('sort') === 'asc' ? notes : notes.reverse(), PAGING);
    },
    [`POST ${REQUESTS}/:iid/notes`]: (call) =>
      created(noteView(call.repository.comment(pullOf(call).number, USER, noteIn(call)))),
    [`PUT ${REQUESTS}/:iid/notes/:id`]: (call) => {
      const note = pullOf(call).comments.find(({ id }) => `${id}` === call.param('id')) ?? notFound('Note');
      if (note.author !== USER) fail(403, '403 Forbidden');
      return noteView(Object.assign(note, { body: noteIn(call) }));
    },
  },
};

function commit({ repository, body }: Call): Commit {
  const { git } = repository;
  const { branch, commit_message, start_sha, actions } = body(NewCommit);
  if (repository.isProtected(branch)) fail(403, '403 Forbidden - You are not allowed to push into this branch');
  if (start_sha && repository.head(branch)) fail(400, `A branch called '${branch}' already exists.`);
  const parent =
    start_sha ?? repository.head(branch) ?? fail(400, 'You can only create or edit files when you are on a branch');
  const files = new Map(git.filesAt(parent) ?? fail(400, 'Cannot find start_sha'));
  // Its source looks for a file's last commit on the start branch, and without one git's HEAD stands in.
  const checked = start_sha ? repository.defaultBranch : branch;
  for (const { action, file_path: path, content, encoding, last_commit_id, execute_filemode } of actions) {
    const old = files.get(path);
    if (action === 'create' && old) fail(400, 'A file with this name already exists');
    if (action !== 'create' && !old) fail(400, "A file with this name doesn't exist");
    if (last_commit_id && last_commit_id !== git.lastChangeOf(path, checked)?.id)
      fail(400, `The file has changed since you started editing it: ${path}`);
    if (action === 'delete') files.delete(path);
    else if (action === 'chmod' && old) files.set(path, { id: old.id, mode: execute_filemode ? EXECUTABLE : PLAIN });
    else {
      const id = git.addBlob(encoding === 'base64' ? fromBase64(content) : content);
      files.set(path, { id, mode: old?.mode ?? PLAIN });
    }
  }
  const made = git.addCommit(git.addTree(files), [parent], commit_message);
  git.branches.set(branch, made.id);
  return made;
}

/** Of the quick actions only `/close` is simulated. Its line is taken out of the text. */
function afterQuickActions(pull: Pull, text: string): string {
  return text.replaceAll('\r', '').replace(/^\/close *$/gim, () => {
    pull.status = 'closed';
    return '';
  });
}

function noteIn(call: Call): string {
  return afterQuickActions(pullOf(call), call.body(z.object({ body: Text })).body);
}

function notFound(what: string): never {
  return fail(404, `404 ${what} Not Found`);
}

function pullOf({ repository, param }: Call): Pull {
  return repository.pulls[Number(param('iid')) - 1] ?? fail(404, '404 Not found');
}

function commitView({ id, parents, message }: Commit): object {
  return { id, parent_ids: parents, message };
}

function requestView({ url }: Call, pull: Pull): object {
  return {
    id: 5000 + pull.number,
    iid: pull.number,
    web_url: `${url}/-/merge_requests/${pull.number}`,
    title: pull.title,
    description: pull.description,
    state: STATES[pull.status],
    source_branch: pull.branch,
    target_branch: pull.base,
    source_project_id: pull.isFromFork ? 2 : 1,
    target_project_id: 1,
  };
}

function noteView({ id, author, body }: Comment): object {
  return { id, author: { username: author }, body, system: false };
}
