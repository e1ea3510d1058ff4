// The `code` key of a source.
import { z } from 'zod';
import { explain } from '../core/failure.ts';
import { SecretRef } from '../core/secrets/secret-ref.ts';
import { insidePath } from './file-text.ts';
import { isBranchName, parseRemote } from './git/remote.ts';
import { addressOf, HOSTS, hostOf } from './hosted/address.ts';

const Text = z.string().min(1);

const rootKeys = {
  root: Text.refine((path) => insidePath(path) !== undefined, 'must be a relative path inside the folder or repository')
    .optional()
    .describe("The root module's folder, from the top. Default: the top."),
  var_files: z.array(Text).optional().describe('As given to -var-file, from the root module.'),
  workspace: Text.optional().describe('The value of terraform.workspace.'),
};

const RootRule = z
  .strictObject({
    state: Text.describe('A glob of state names. In the other keys, $1 is what its first * matched, and so on.'),
    ...rootKeys,
  })
  .superRefine(({ state, ...keys }, context) => {
    const stars = state.split('*').length - 1;
    for (const [key, value] of Object.entries(keys))
      for (const [written, number] of String(value).matchAll(/\$(\d)/g))
        if (Number(number) < 1 || Number(number) > stars)
          context.addIssue({ code: 'custom', path: [key], message: `uses ${written}, and state has no * for it` });
  });

const Keys = z.strictObject({
  folder: Text.optional().describe('A folder that holds the root module and all that it calls.'),
  repository: Text.optional().describe("A git repository's address, as for git clone."),
  branch: Text.refine(isBranchName, 'must be the name of a branch')
    .optional()
    .describe('The branch that is applied. Default: main.'),
  host: z
    .enum([...HOSTS, 'git'])
    .optional()
    .describe('Whose API to use, or git for the git program. Default: by the address.'),
  api: Text.optional().describe("The address of the host's API, where it is not the usual one."),
  token: SecretRef.optional().describe('Where a token is that may read the repository.'),
  username: Text.optional().describe('The user name that git sends with the token. Default: x-access-token.'),
  pull_request_token: SecretRef.optional().describe('Where a token is that may push branches and open pull requests.'),
  ...rootKeys,
  roots: z.array(RootRule).min(1).optional().describe("Each state's own root module. The first that matches holds."),
});
export type CodeSettings = z.infer<typeof Keys>;

export const CodeSettings = Keys.superRefine((settings, context) => {
  for (const [key, message] of problemsIn(settings))
    context.addIssue({ code: 'custom', path: key ? [key] : [], message });
}).meta({ id: 'code', description: 'Where the Terraform or OpenTofu code of its states is. It is never run.' });

/** Undefined for a repository that the git program reads. */
export function hostIn({ repository = '', host }: CodeSettings): (typeof HOSTS)[number] | undefined {
  if (host === 'git' || parseRemote(repository)?.protocol !== 'web') return undefined;
  return host ?? hostOf(repository);
}

function problemsIn(settings: CodeSettings): [key: keyof CodeSettings | undefined, message: string][] {
  const { folder, repository, host } = settings;
  const refuse = (keys: (keyof CodeSettings)[], message: string): [keyof CodeSettings, string][] =>
    keys.filter((key) => settings[key] !== undefined).map((key) => [key, message]);
  if ((folder === undefined) === (repository === undefined))
    return [[undefined, 'must have either folder or repository']];
  if (repository === undefined)
    return refuse(['branch', 'host', 'api', 'token', 'username', 'pull_request_token'], 'is for a repository only');

  const remote = parseRemote(repository);
  if (!remote)
    return refuse(
      ['repository'],
      'must be an https://, ssh:// or file:// address, or USER@HOST:PATH, and hold no credentials. Plain http is for loopback only',
    );
  if (remote.protocol !== 'web')
    return refuse(
      [...(host === 'git' ? [] : ['host' as const]), 'api', 'token', 'username', 'pull_request_token'],
      "needs the repository's https:// address",
    );
  const known = hostIn(settings);
  if (!known) return refuse(['api', 'pull_request_token'], `needs host, as one of ${HOSTS.join(', ')}`);
  try {
    addressOf({ host: known, url: repository, api: settings.api });
    return refuse(['username'], 'is for host: git only');
  } catch (error) {
    return [[undefined, `has a wrong address. ${explain(error).replace(/\.$/, '')}`]];
  }
}
