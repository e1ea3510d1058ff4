// Gitea's API, after its Swagger description and the answers of version 1.25. The repository is private.
import { z } from 'zod';
import { type Call, created, type Dialect, fail, fromBase64, paged, toBase64 } from './api.ts';
import { commentOf, commentView, listedCommitView, pullOf, pullsIn, pullView } from './github.ts';
import type { Changes } from './repository.ts';

const REPO = '/repos/:owner/:name';
const PAGING = { parameter: 'limit', usual: 30, most: 50 };
const TREE_PAGE = 1000;

const ChangeFiles = z.strictObject({
  branch: z.string().optional(),
  message: z.string(),
  files: z.array(
    z.object({
      operation: z.enum(['create', 'update', 'delete']),
      path: z.string(),
      sha: z.string().optional(),
      content: z.base64().default(''),
    }),
  ),
});

export const GITEA: Dialect = {
  defaultUrl: 'https://gitea.com/acme/edge',
  prefix: /^(\/\w+)?\/api\/v1(?=\/repos\/|\/user$)/,
  invalid: 422,

  admit({ token, param, fullName }, route): void {
    if (token === 'unknown') fail(401, 'invalid username, password or token');
    if (!route.includes(REPO)) return void (token === 'none' && fail(401, 'token is required'));
    if (token === 'none' || `${param('owner')}/${param('name')}` !== fullName) notFound();
    if (token === 'read' && !route.startsWith('GET'))
      fail(403, 'token does not have at least one of required scope(s), required=[write:repository]');
  },

  routes: {
    'GET /user': (call) => ({ login: loginOf(call) }),
    [`GET ${REPO}`]: ({ repository }) => ({ id: 1, default_branch: repository.defaultBranch }),

    [`GET ${REPO}/branches/*branch`]: (call) => branchView(call, call.param('branch')),
    [`POST ${REPO}/branches`]: (call) => {
      const { git } = call.repository;
      const { new_branch_name: name, old_ref_name } = call.body(
        z.object({ new_branch_name: z.string().max(100), old_ref_name: z.string() }),
      );
      if (git.branches.has(name)) fail(409, 'The branch already exists.');
      if (call.repository.isProtected(name)) fail(500, '');
      git.branches.set(name, git.commitAt(old_ref_name)?.id ?? notFound());
      return created(branchView(call, name));
    },
    [`GET ${REPO}/git/trees/:sha`]: ({ repository: { git }, param, query }) => {
      const all = git.children(git.filesAt(param('sha')) ?? fail(400, 'sha not found'));
      const page = Number(query.get('page') ?? 1);
      const tree = all
        .slice((page - 1) * TREE_PAGE, page * TREE_PAGE)
        .map(({ name, id, size = 0, ...rest }) => ({ path: name, sha: id, size, ...rest }));
      return { tree: tree.length > 0 ? tree : null, page, total_count: all.length, truncated: all.length > TREE_PAGE };
    },
    [`GET ${REPO}/git/blobs/:sha`]: ({ repository, param }) => {
      const bytes = repository.git.blobs.get(param('sha')) ?? fail(400, 'object does not exist');
      return { sha: param('sha'), size: bytes.length, encoding: 'base64', content: toBase64(bytes) };
    },
    [`POST ${REPO}/contents`]: ({ repository, body }) => {
      const { branch = repository.defaultBranch, message, files } = body(ChangeFiles);
      const present = repository.git.filesAt(repository.head(branch) ?? notFound());
      if (repository.isProtected(branch)) fail(403, 'user cannot commit to repo [user: driftline-bot]');
      const changes = files.map(({ operation, path, sha, content }): [string, Changes[string]] => {
        const old = present?.get(path);
        if (operation === 'create' && old) fail(422, `repository file already exists [path: ${path}]`);
        if (operation !== 'create' && (!old || old.id !== sha)) fail(422, 'sha does not match');
        return [path, operation === 'delete' ? null : { content: fromBase64(content) }];
      });
      return created({ commit: { sha: repository.commit(branch, Object.fromEntries(changes), message) } });
    },
    [`GET ${REPO}/compare/:range`]: ({ repository: { git }, param }) => {
      const [base = '', head = ''] = param('range').split('...');
      const commits = git.between(base, head).reverse().map(listedCommitView);
      return { total_commits: commits.length, commits };
    },

    [`GET ${REPO}/pulls`]: (call) => paged(call, pullsIn(call, 'pulls'), PAGING),
    [`GET ${REPO}/pulls/:number`]: (call) => pullView(call, pullOf(call), 'pulls'),
    [`POST ${REPO}/pulls`]: (call) => {
      const { repository } = call;
      const { head, base, title, body } = call.body(
        z.object({ head: z.string(), base: z.string(), title: z.string().min(1), body: z.string().default('') }),
      );
      if (!repository.head(head) || !repository.head(base)) notFound();
      if (repository.openFrom(head, base)) fail(409, 'pull request already exists for these targets');
      return created(pullView(call, repository.open({ branch: head, base, title, description: body }), 'pulls'));
    },
    [`PATCH ${REPO}/pulls/:number`]: (call) => {
      const pull = pullOf(call);
      const { title = pull.title, body = pull.description } = call.body(
        z.object({ title: z.string(), body: z.string() }).partial(),
      );
      return created(pullView(call, Object.assign(pull, { title, description: body }), 'pulls'));
    },

    // This list has no pages.
    [`GET ${REPO}/issues/:number/comments`]: (call) => pullOf(call).comments.map(commentView),
    [`POST ${REPO}/issues/:number/comments`]: (call) => {
      const { body } = call.body(z.object({ body: z.string().min(1) }));
      return created(commentView(call.repository.comment(pullOf(call).number, loginOf(call), body)));
    },
    [`PATCH ${REPO}/issues/comments/:id`]: (call) =>
      commentView(Object.assign(commentOf(call), call.body(z.object({ body: z.string().min(1) })))),
  },
};

function loginOf({ token }: Call): string {
  return token === 'pipeline' ? 'gitea-actions' : 'driftline-bot';
}

function notFound(): never {
  return fail(404, { message: 'not found', errors: null });
}

function branchView({ repository }: Call, name: string): object {
  return { name, commit: { id: repository.head(name) ?? notFound() } };
}
