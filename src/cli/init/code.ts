// Proposes each source's `code` key, from where its states were found and from the working copy's remote.

import { readdirSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { unique } from '../../core/collections.ts';
import { fallBackOn } from '../../core/failure.ts';
import { canonicalJson, type JsonObject } from '../../core/value/json.ts';
import type { Environment } from '../../providers/provider.ts';
import { insidePath } from '../../repositories/file-text.ts';
import { parseRemote } from '../../repositories/git/remote.ts';
import { runGit } from '../../repositories/git/run-git.ts';
import { hostOf } from '../../repositories/hosted/address.ts';
import type { RootSettings } from '../../repositories/roots.ts';
import { CodeSettings } from '../../repositories/settings.ts';
import { fileStore } from '../../sources/file/file-store.ts';
import { statesMatching } from '../../sources/file/find-states.ts';
import { hasCode, rootBeside, topOf } from '../config/code.ts';

const TOKEN_VARIABLES = { github: ['GITHUB_TOKEN', 'GH_TOKEN'], gitlab: ['GITLAB_TOKEN'], gitea: ['GITEA_TOKEN'] };

/** A source as one initialised backend suggests it, and the folder that it was found in. */
export interface Backend {
  source: JsonObject;
  folder: string;
}

export async function withCode(
  sources: readonly JsonObject[],
  backends: readonly Backend[],
  environment: Environment,
): Promise<{ sources: JsonObject[]; notes: string[] }> {
  const placed = await Promise.all(sources.map(async (source) => ({ source, keys: await rootsOf(source, backends) })));
  const roots = unique(placed.flatMap(({ keys }) => (keys?.roots ?? [keys]).flatMap((one) => one?.root ?? [])));
  if (roots.length === 0) return { sources: [...sources], notes: [] };
  const where = await whereCodeIs(environment);
  return {
    sources: placed.map(({ source, keys }) => (keys ? { ...source, code: { ...where, ...keys } } : source)),
    notes: roots.flatMap(aboutVarFiles),
  };
}

async function rootsOf(source: JsonObject, backends: readonly Backend[]): Promise<RootSettings | undefined> {
  const top = topOf('.');
  const rootsWith = (isSame: (other: JsonObject) => boolean): string[] =>
    unique(
      backends.flatMap(({ source, folder }) =>
        isSame(source) && hasCode(folder) ? (insidePath(relative(top, folder)) ?? []) : [],
      ),
    );
  // Two root modules with one backend leave it open which is meant.
  const only = (roots: string[]): string | undefined => (roots.length === 1 ? roots[0] : undefined);
  if (source.type !== 'file') {
    const root = only(rootsWith((other) => canonicalJson(other) === canonicalJson(source)));
    return root === undefined ? undefined : { root };
  }
  const { nameOf } = fileStore(resolve('.'));
  const files = await statesMatching(String(source.path), process.cwd());
  const rules = files.sort().flatMap((file) => {
    const named = only(rootsWith(({ type, path }) => type === 'file' && resolve(String(path)) === resolve(file)));
    const root = named ?? rootBeside(file, top);
    return root === undefined ? [] : [{ state: nameOf(file), root }];
  });
  const root = rules.length === files.length ? only(unique(rules.map((rule) => rule.root))) : undefined;
  if (root !== undefined) return { root };
  return rules.length > 0 ? { roots: rules } : undefined;
}

/** Nothing records which of them an apply is given. */
function aboutVarFiles(root: string): string[] {
  const names = readdirSync(resolve(topOf('.'), root)).filter(
    (name) => /\.tfvars(\.json)?$/.test(name) && !/(^terraform|\.auto)\.tfvars/.test(name),
  );
  const advice = 'Add those that you pass with -var-file to `var_files` under `code`.';
  return names.length > 0 ? [`${root}: Terraform does not load ${names.join(', ')} by itself. ${advice}`] : [];
}

/** The remote's default branch, since that is what gets applied. Without a remote, the working copy itself. */
async function whereCodeIs(environment: Environment): Promise<CodeSettings> {
  const top = topOf('.');
  const git = async (...args: string[]): Promise<string> => {
    const result = await runGit(['-C', top, ...args], { environment }).catch(fallBackOn(undefined));
    return result?.isOk ? result.output.toString().trim() : '';
  };
  const folder = { folder: relative('.', top).replaceAll('\\', '/') || '.' };
  // A pipeline's clone has its token in the address.
  const url = (await git('config', 'remote.origin.url')).replace(/^(https?:\/\/).*@/, '$1');
  const remote = parseRemote(url);
  if (!remote) return folder;

  const branches = ['HEAD', 'main', 'master'].map((name) => git('rev-parse', '--abbrev-ref', `origin/${name}`));
  const usual = (await Promise.all(branches)).find(Boolean)?.replace('origin/', '');
  const branch = usual ?? (await git('branch', '--show-current'));
  const web = `https://${remote.hostname}/${remote.path}`;
  const host = remote.protocol === 'file' ? undefined : hostOf(web);
  const env = host && TOKEN_VARIABLES[host].find((variable) => environment[variable]);
  // With no token for the API, git reads it with the credentials that cloned it.
  const access = env ? { repository: web, token: { env } } : { repository: url, host: host && 'git' };
  return CodeSettings.safeParse({ ...access, branch }).data ?? folder;
}
