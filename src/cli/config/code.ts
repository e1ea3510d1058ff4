// Turns each source's `code` key, and `--code`, into the code that the engine is given.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, posix, relative, resolve } from 'node:path';
import type { CodeRoot } from '../../core/code/code.ts';
import { oncePer } from '../../core/collections.ts';
import { explain, Failure } from '../../core/failure.ts';
import type { SecretRef } from '../../core/secrets/secret-ref.ts';
import { canonicalJson } from '../../core/value/json.ts';
import type { NamedCode } from '../../engine/code/named-code.ts';
import type { Environment } from '../../providers/provider.ts';
import { insidePath } from '../../repositories/file-text.ts';
import { folderRepository } from '../../repositories/folder/folder-repository.ts';
import { gitRepository } from '../../repositories/git/git-repository.ts';
import { hostedRepository } from '../../repositories/hosted/hosted-repository.ts';
import type { Repository } from '../../repositories/repository.ts';
import { rootFor } from '../../repositories/roots.ts';
import { type CodeSettings, hostIn } from '../../repositories/settings.ts';
import { network } from '../system.ts';
import { resolvePath, revealSecret } from './files.ts';

type StateRef = Parameters<NamedCode['rootOf']>[0];

export interface SourceCode {
  name: string;
  settings: CodeSettings;
  isOfPushes?: boolean;
  covers(state: StateRef): boolean;
}

interface Context {
  /** The configuration's. */
  folder: string;
  environment: Environment;
  /** Where a state is on this machine, if it is. */
  fileOf(state: StateRef): string | undefined;
}

const LOCAL_STATE = /^(.*?)(?:[/\\]terraform\.tfstate\.d[/\\][^/\\]+)?[/\\]terraform\.tfstate$/;

export function configuredCode(sources: readonly SourceCode[], context: Context): NamedCode[] {
  const repositoryOf = oncePer(
    ({ root, roots, var_files, workspace, ...where }: CodeSettings) => canonicalJson(where),
    (settings) => repositoryAt(settings, context),
  );
  return sources.map((source) => ({
    ...named(source, repositoryOf(source.settings), context),
    whyNoRequests: () => whyNoRequests(source.settings, context),
  }));
}

/** `--code`: a working copy stands in for each source's code, and `folder` is the root module of any other state. */
export function workingCopyCode(folder: string, sources: readonly SourceCode[], context: Context): NamedCode[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Failure(`${folder}: There is no such folder. Check --code.`);
  const top = topOf(folder);
  const repository = folderRepository(top, relative('.', top) || '.');
  const within = (base: string, code: NamedCode): NamedCode => ({
    ...code,
    rootOf: (state) => under(base, code.rootOf(state)),
  });
  const rest: SourceCode = {
    name: '--code',
    settings: { folder: resolve(folder) },
    covers: (state) => !sources.some(({ covers }) => covers(state)),
  };
  return [...sources, rest].map((source) => {
    const { folder: own } = source.settings;
    const path = own === undefined ? top : resolvePath(context.folder, own);
    return within(insidePath(relative(topOf(path), path)) ?? '.', named(source, repository, context));
  });
}

/** Where the paths of a folder's files start: at the top of its git working copy, or else at the folder. */
export function topOf(folder: string): string {
  for (let at = resolve(folder); ; at = dirname(at)) {
    if (existsSync(join(at, '.git'))) return at;
    if (at === dirname(at)) return resolve(folder);
  }
}

function whyNoRequests({ pull_request_token }: CodeSettings, { folder, environment }: Context): string | undefined {
  try {
    return void (pull_request_token && revealSecret(pull_request_token, folder, environment));
  } catch (error) {
    return `No pull request can be opened. ${explain(error)}`;
  }
}

function named(
  { name, settings, covers, isOfPushes }: SourceCode,
  repository: Repository,
  context: Context,
): NamedCode {
  const { folder, root, roots } = settings;
  const infers = folder !== undefined && root === undefined && roots === undefined;
  const rootOf = (state: StateRef): CodeRoot | undefined => {
    if (!covers(state)) return undefined;
    const beside = infers ? rootBeside(context.fileOf(state), resolvePath(context.folder, folder)) : undefined;
    return rootFor(state.name, { root: beside, ...settings });
  };
  return {
    name,
    repository,
    isOfPushes,
    rootOf: oncePer((state) => JSON.stringify([state.source, state.name]), rootOf),
  };
}

/** Terraform's local backend keeps a state in its root module, and a workspace's two folders below. */
export function rootBeside(stateFile: string | undefined, top: string): string | undefined {
  const [, folder] = LOCAL_STATE.exec(stateFile ?? '') ?? [];
  return folder && hasCode(folder) ? insidePath(relative(top, folder)) : undefined;
}

export function hasCode(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => /\.(tf|tofu)(\.json)?$/.test(name));
  } catch {
    return false;
  }
}

function under(base: string, root: CodeRoot | undefined): CodeRoot | undefined {
  const moved = (path: string): string => (posix.isAbsolute(path) ? path : posix.join(base, path));
  return root && { ...root, module: moved(root.module), varFiles: root.varFiles.map(moved) };
}

function repositoryAt(settings: CodeSettings, { folder, environment }: Context): Repository {
  const { repository: url, folder: path = '.', branch = 'main', api, username } = settings;
  if (url === undefined) return folderRepository(resolvePath(folder, path), path);
  const lazily = (secret?: SecretRef): (() => string) | undefined =>
    secret && (() => revealSecret(secret, folder, environment));
  const token = lazily(settings.token);
  const host = hostIn(settings);
  if (!host) return gitRepository({ url, branch, username, token }, environment);
  return hostedRepository(
    { host, url, api, branch, token, requestToken: lazily(settings.pull_request_token) },
    network,
  );
}
