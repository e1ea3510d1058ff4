// Which pull request `review` comments on, and with which token.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { Failure } from '../core/failure.ts';
import { parseJson } from '../core/value/json.ts';
import type { Environment } from '../providers/provider.ts';
import type { HostName } from '../repositories/hosted/address.ts';
import type { CommentTarget } from '../repositories/hosted/comment.ts';

const OWN_TOKEN = 'DRIFTLINE_COMMENT_TOKEN';

/** `page` is what comes between a repository's address and a request's number. */
const HOSTS: readonly { host: HostName; page: string; tokens: string[] }[] = [
  { host: 'github', page: 'pull', tokens: ['GITHUB_TOKEN', 'GH_TOKEN'] },
  { host: 'gitlab', page: '-/merge_requests', tokens: ['GITLAB_TOKEN'] },
  { host: 'gitea', page: 'pulls', tokens: ['GITEA_TOKEN'] },
];

const Numbered = z.object({ number: z.int().positive() });
const Event = z.union([
  z.object({ pull_request: Numbered }).transform((event) => event.pull_request.number),
  // A comment on a pull request.
  z.object({ issue: Numbered.extend({ pull_request: z.object({}) }) }).transform((event) => event.issue.number),
]);

type Found = Omit<CommentTarget, 'token' | 'name'>;

export interface CommentOptions {
  comment?: boolean;
  commentOn?: string;
  commentName?: string;
}

/** Throws a `Failure` that says what is missing. */
export function commentTarget({ commentOn, commentName }: CommentOptions, environment: Environment): CommentTarget {
  const found = commentOn === undefined ? inPipeline(environment) : atAddress(commentOn, environment);
  if (!found)
    throw new Failure(
      'This is no pull request of GitHub Actions, GitLab CI or Gitea Actions. Name one with --comment-on.',
    );
  const isAway = commentOn !== undefined && isAwayFromPipeline(found, environment);
  const usual = isAway ? [] : HOSTS.find(({ host }) => host === found.host)?.tokens;
  const names = [OWN_TOKEN, ...(usual ?? [])];
  const token = names.map((name) => environment[name]?.trim()).find(Boolean);
  if (!token) throw new Failure(`There is no token. Set ${names.slice(0, 2).join(' or ')}.`);
  return { ...found, token, name: commentName ?? 'review' };
}

/** In a pipeline, the usual token of its kind of host is for its own server. */
function isAwayFromPipeline({ host, url }: Found, environment: Environment): boolean {
  const actions = isGiteaActions(environment) ? 'gitea' : 'github';
  const server = { gitlab: environment.CI_SERVER_URL, [actions]: environment.GITHUB_SERVER_URL }[host];
  return Boolean(server) && URL.parse(server ?? '')?.origin !== URL.parse(url)?.origin;
}

function isGiteaActions({ GITEA_ACTIONS, GITHUB_API_URL }: Environment): boolean {
  return GITEA_ACTIONS === 'true' || Boolean(GITHUB_API_URL?.endsWith('/api/v1'));
}

function atAddress(address: string, { CI_API_V4_URL: api }: Environment): Found {
  for (const { host, page } of HOSTS) {
    const [, url, number] = new RegExp(`^(.+)/${page}/([1-9]\\d*)(?:/\\w*)?(?:[?#].*)?$`).exec(address) ?? [];
    const isPipelinesOwn = host === 'gitlab' && api !== undefined && address.startsWith(api.replace(/api\/v4$/, ''));
    if (url) return { host, url, number: Number(number), api: isPipelinesOwn ? api : undefined };
  }
  throw new Failure("--comment-on takes a pull request's address, such as https://github.com/acme/edge/pull/7.");
}

function inPipeline(environment: Environment): Found | undefined {
  const { CI_MERGE_REQUEST_PROJECT_URL: project, CI_MERGE_REQUEST_IID: iid, CI_API_V4_URL } = environment;
  if (project && Number(iid)) return { host: 'gitlab', url: project, number: Number(iid), api: CI_API_V4_URL };

  // Gitea Actions sets GitHub's variables too.
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_API_URL: api } = environment;
  const number = numberInActions(environment);
  if (!server || !repository || !number) return undefined;
  const url = `${server.replace(/\/$/, '')}/${repository}`;
  return { host: isGiteaActions(environment) ? 'gitea' : 'github', url, number, api: api || undefined };
}

/** Under `pull_request_target` the ref is the base branch, and only the event has the number. */
function numberInActions({ GITHUB_REF: ref = '', GITHUB_EVENT_PATH: path }: Environment): number | undefined {
  const inRef = /^refs\/pull\/(\d+)\//.exec(ref)?.[1];
  if (inRef || !path) return Number(inRef) || undefined;
  try {
    return Event.safeParse(parseJson(readFileSync(path, 'utf8'))).data;
  } catch {
    throw new Failure('The file that GITHUB_EVENT_PATH names could not be read. Name the request with --comment-on.');
  }
}
