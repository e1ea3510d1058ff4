// GitHub's REST API, after its OpenAPI description. The repository is private, and tokens are fine-grained.
import { z } from 'zod';
import { type Call, created, type Dialect, fail, paged, toBase64 } from './api.ts';
import type { Commit } from './git.ts';
import type { Comment, Pull } from './repository.ts';

const REPO = '/repos/:owner/:name';
const PAGING = { parameter: 'per_page', usual: 30, most: 100 };
const Text = z.string().max(65_536);
const Title = z.string().min(1).max(256);

const NewTree = z.object({
  base_tree: z.string().optional(),
  tree: z.array(
    z.strictObject({
      path: z.string(),
      mode: z.enum(['100644', '100755', '040000', '160000', '120000']),
      type: z.enum(['blob', 'tree', 'commit']),
      sha: z.string().nullish(),
      content: z.string().optional(),
    }),
  ),
});

export const GITHUB: Dialect = {
  defaultUrl: 'https://github.com/acme/edge',
  prefix: /^(\/api\/v3|\/api(?=\/graphql$))?(?=\/repos\/|\/user$|\/graphql$)/,
  invalid: 422,

  admit({ token, param, fullName }, route): void {
    if (token === 'unknown') fail(401, 'Bad credentials');
    if (!route.includes(REPO)) return void (token === 'none' && fail(401, 'Requires authentication'));
    if (token === 'none' || `${param('owner')}/${param('name')}` !== fullName) notFound();
    if (route.startsWith('GET')) return;
    if (token === 'read') fail(403, 'Resource not accessible by personal access token');
    if (token === 'pipeline' && route.includes('/git/')) fail(403, 'Resource not accessible by integration');
  },

  routes: {
    'GET /user': (call) =>
      call.token === 'pipeline' ? fail(403, 'Resource not accessible by integration') : { login: loginOf(call) },
    'POST /graphql': (call) => {
      call.body(z.object({ query: z.string().regex(/viewer\s*{\s*login/) }));
      if (call.request.url.includes('/v3/')) notFound();
      return { data: { viewer: { login: loginOf(call) } } };
    },
    [`GET ${REPO}`]: ({ fullName, repository }) => ({
      id: 1,
      full_name: fullName,
      default_branch: repository.defaultBranch,
    }),

    [`GET ${REPO}/git/ref/heads/*branch`]: (call) => refView(call, call.param('branch')),
    [`POST ${REPO}/git/refs`]: (call) => {
      const { ref, sha } = call.body(z.object({ ref: z.string().startsWith('refs/heads/'), sha: z.string() }));
      const branch = ref.slice('refs/heads/'.length);
      if (call.repository.head(branch)) fail(422, 'Reference already exists');
      return created(moveBranch(call, branch, sha));
    },
    [`PATCH ${REPO}/git/refs/heads/*branch`]: (call) => {
      const { sha, force } = call.body(z.object({ sha: z.string(), force: z.boolean().optional() }));
      const head = call.repository.head(call.param('branch')) ?? fail(422, 'Reference does not exist');
      if (!force && call.repository.git.between(sha, head).length > 0) fail(422, 'Update is not a fast forward');
      return moveBranch(call, call.param('branch'), sha);
    },
    [`GET ${REPO}/git/trees/:sha`]: ({ repository: { git }, param }) => ({
      sha: param('sha'),
      truncated: false,
      tree: git
        .children(git.filesAt(param('sha')) ?? notFound())
        .map(({ name, id, ...rest }) => ({ path: name, sha: id, ...rest })),
    }),
    [`POST ${REPO}/git/trees`]: ({ repository: { git }, body }) => {
      const { base_tree, tree } = body(NewTree);
      const files = new Map(base_tree ? (git.trees.get(base_tree) ?? fail(422, 'base_tree is not a valid tree')) : []);
      for (const { path, mode, sha, content } of tree) {
        if ((sha === undefined) === (content === undefined)) fail(422, 'Must supply either tree.sha or tree.content');
        if (sha !== null) files.set(path, { mode, id: sha ?? git.addBlob(content ?? '') });
        else if (!files.delete(path)) fail(422, 'GitRPC::BadObjectState');
      }
      return created({ sha: git.addTree(files) });
    },
    [`GET ${REPO}/git/blobs/:sha`]: ({ repository, param }) => {
      const bytes = repository.git.blobs.get(param('sha')) ?? notFound();
      const content = toBase64(bytes).replace(/.{1,60}/g, '$&\n');
      return { sha: param('sha'), size: bytes.length, encoding: 'base64', content };
    },
    [`GET ${REPO}/git/commits/:sha`]: ({ repository, param }) =>
      commitView(repository.git.commits.get(param('sha')) ?? notFound()),
    [`POST ${REPO}/git/commits`]: ({ repository: { git }, body }) => {
      const { message, tree, parents } = body(
        z.object({ message: z.string(), tree: z.string(), parents: z.array(z.string()).default([]) }),
      );
      if (!git.trees.has(tree)) fail(422, 'Tree SHA does not exist');
      return created(commitView(git.addCommit(tree, parents, message.trimEnd())));
    },
    [`GET ${REPO}/compare/:range`]: ({ repository: { git }, param }) => {
      const [base = '', head = ''] = param('range').split('...');
      if (!git.mergeBase(base, head)) notFound();
      return { commits: git.between(base, head).map(listedCommitView) };
    },

    [`GET ${REPO}/pulls`]: (call) => paged(call, pullsIn(call, 'pull'), PAGING),
    [`GET ${REPO}/pulls/:number`]: (call) => pullView(call, pullOf(call), 'pull'),
    [`POST ${REPO}/pulls`]: (call) => {
      const { repository } = call;
      const { head, base, title, body } = call.body(
        z.object({ head: z.string(), base: z.string(), title: Title, body: Text.default('') }),
      );
      if (!repository.head(head) || !repository.head(base)) invalid({ field: 'head', code: 'invalid' });
      if (repository.openFrom(head, base)) invalid({ message: `A pull request already exists for ${head}.` });
      if (repository.git.between(base, head).length === 0)
        invalid({ message: `No commits between ${base} and ${head}` });
      return created(pullView(call, repository.open({ branch: head, base, title, description: body }), 'pull'));
    },
    [`PATCH ${REPO}/pulls/:number`]: (call) => {
      const pull = pullOf(call);
      const { title = pull.title, body = pull.description } = call.body(
        z.object({ title: Title, body: Text }).partial(),
      );
      return pullView(call, Object.assign(pull, { title, description: body }), 'pull');
    },

    [`GET ${REPO}/issues/:number/comments`]: (call) => paged(call, pullOf(call).comments.map(commentView), PAGING),
    [`POST ${REPO}/issues/:number/comments`]: (call) => {
      const { body } = call.body(z.object({ body: Text }));
      return created(commentView(call.repository.comment(pullOf(call).number, loginOf(call), body)));
    },
    [`PATCH ${REPO}/issues/comments/:id`]: (call) =>
      commentView(Object.assign(commentOf(call), call.body(z.object({ body: Text })))),
  },
};

function loginOf({ token }: Call): string {
  return token === 'pipeline' ? 'github-actions[bot]' : 'driftline-bot';
}

function notFound(): never {
  return fail(404, 'Not Found');
}

function invalid(error: object): never {
  return fail(422, { message: 'Validation Failed', errors: [{ resource: 'PullRequest', code: 'custom', ...error }] });
}

function moveBranch(call: Call, branch: string, sha: string): object {
  const { repository } = call;
  if (!repository.git.commits.has(sha)) fail(422, 'Object does not exist');
  if (repository.isProtected(branch))
    fail(422, 'Repository rule violations found\n\nCannot update this protected ref.');
  repository.git.branches.set(branch, sha);
  return refView(call, branch);
}

function refView({ repository }: Call, branch: string): object {
  return { ref: `refs/heads/${branch}`, object: { type: 'commit', sha: repository.head(branch) ?? notFound() } };
}

function commitView({ id, tree, parents, message }: Commit): object {
  return { sha: id, tree: { sha: tree }, parents: parents.map((sha) => ({ sha })), message };
}

// Gitea's answers have these shapes too.

export function listedCommitView({ id, parents, message }: Commit): object {
  return { sha: id, parents: parents.map((sha) => ({ sha })), commit: { message } };
}

export function pullOf({ repository, param }: Call): Pull {
  return repository.pulls[Number(param('number')) - 1] ?? notFound();
}

/** Newest first. `page` is the word in a request's address. */
export function pullsIn(call: Call, page: string): object[] {
  const state = call.query.get('state') ?? 'open';
  return call.repository.pulls
    .filter(({ status }) => state === 'all' || (status === 'open') === (state === 'open'))
    .map((pull) => pullView(call, pull, page))
    .reverse();
}

export function pullView({ url }: Call, pull: Pull, page: string): object {
  return {
    number: pull.number,
    html_url: `${url}/${page}/${pull.number}`,
    title: pull.title,
    body: pull.description,
    state: pull.status === 'open' ? 'open' : 'closed',
    merged_at: pull.status === 'merged' ? '2026-03-02T09:00:00Z' : null,
    head: { ref: pull.branch, repo: { id: pull.isFromFork ? 2 : 1 } },
    base: { ref: pull.base, repo: { id: 1 } },
  };
}

export function commentOf({ repository, param }: Call): Comment {
  return repository.pulls.flatMap(({ comments }) => comments).find(({ id }) => `${id}` === param('id')) ?? notFound();
}

export function commentView({ id, author, body }: Comment): object {
  return { id, user: { login: author }, body };
}
