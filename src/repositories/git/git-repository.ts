import { existsSync, rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CodeTree } from '../../core/code/code.ts';
import { Failure } from '../../core/failure.ts';
import { SingleFlight } from '../../core/single-flight.ts';
import { MINUTE } from '../../core/time/clock.ts';
import { proxyFor } from '../../http/node/proxy-settings.ts';
import type { Repository } from '../repository.ts';
import { commitTree } from './commit-tree.ts';
import { gitFailure } from './git-failure.ts';
import { parseRemote } from './remote.ts';
import { type Environment, type GitOptions, runGit } from './run-git.ts';

const FETCH_TIMEOUT_MS = 3 * MINUTE;
const FETCHED = 'refs/heads/fetched';

export interface GitSettings {
  url: string;
  branch: string;
  username?: string;
  /** Without it, git uses the credentials that it has. */
  token?(): string;
}

const copies = new Set<string>();
process.once('exit', () => copies.forEach(discard));

/** Any repository that the git program can fetch. The tip of one branch is kept in a temporary bare copy. */
export function gitRepository(settings: GitSettings, environment: Environment): Repository {
  const { url, branch } = settings;
  const ref = `refs/heads/${branch}`;
  let last: { copy: string; tree: CodeTree } | undefined;

  const git = async (args: string[], options: GitOptions = { environment }): Promise<string> => {
    const { isOk, output, errors } = await runGit(args, options);
    if (!isOk) throw gitFailure(errors);
    return output.toString();
  };

  const update = async (): Promise<CodeTree> => {
    const access = accessTo(settings, environment);
    const heads = (await git(['ls-remote', '--heads', '--', url, ref], access)).split('\n');
    const [tip] = heads.map((line) => line.split('\t')).find(([, name]) => name === ref) ?? [];
    if (!tip) throw new Failure(`There is no branch ${branch}. Check \`branch\`.`);
    // Temporary folders get cleaned.
    if (last && !existsSync(join(last.copy, 'HEAD'))) last = undefined;
    if (last?.tree.revision === tip) return last.tree;

    const copy = last?.copy ?? (await newCopy());
    try {
      const format = tip.length === 64 ? 'sha256' : 'sha1';
      if (!last) await git(['init', '--bare', '--template=', `--object-format=${format}`, copy]);
      const fetch = ['fetch', '--quiet', '--depth=1', '--no-tags', '--no-recurse-submodules'];
      await git(['--git-dir', copy, ...fetch, '--', url, `+${ref}:${FETCHED}`], {
        ...access,
        timeoutMs: FETCH_TIMEOUT_MS,
      });
      const commit = (await git(['--git-dir', copy, 'rev-parse', FETCHED])).trim();
      last = { copy, tree: commitTree(copy, commit, environment) };
      return last.tree;
    } catch (error) {
      // A fetch that was cut off leaves locks behind, which would refuse every later one.
      discard(copy);
      last = undefined;
      throw error;
    }
  };

  const updates = new SingleFlight(update);
  const { hostname = '', path = '' } = parseRemote(url) ?? {};
  return { name: `${hostname}/${path} on ${branch}`, tree: () => updates.run() };
}

/** Driftline chooses the proxy, since git and Terraform read the variables differently. */
function accessTo({ url, username = 'x-access-token', token }: GitSettings, environment: Environment): GitOptions {
  if (parseRemote(url)?.protocol !== 'web') return { environment };
  const config: Record<string, string> = {
    'http.proxy': proxyAddress(new URL(url), environment),
    'http.proxyAuthMethod': 'basic',
  };
  if (token) {
    const credentials = Buffer.from(`${username}:${token().trim()}`).toString('base64');
    config[`http.${url}.extraHeader`] = `Authorization: Basic ${credentials}`;
    config['http.followRedirects'] = 'false';
    config['credential.helper'] = '';
  }
  return { config, environment: { ...environment, NO_PROXY: undefined, no_proxy: undefined } };
}

/** Empty for none. */
function proxyAddress(target: URL, environment: Environment): string {
  const proxy = proxyFor(target, environment);
  if (!proxy) return '';
  const { protocol, hostname, port } = proxy.url;
  const credentials = Buffer.from(proxy.authorization?.replace('Basic ', '') ?? '', 'base64').toString();
  const user = credentials && `${encodeURIComponent(credentials).replace('%3A', ':')}@`;
  return `${protocol}//${user}${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
}

async function newCopy(): Promise<string> {
  const copy = await mkdtemp(join(tmpdir(), 'driftline-git-')).catch(() => {
    throw new Failure('The temporary folder cannot be written to, and git needs it. Check TMPDIR.');
  });
  copies.add(copy);
  return copy;
}

function discard(copy: string): void {
  copies.delete(copy);
  rmSync(copy, { recursive: true, force: true });
}
