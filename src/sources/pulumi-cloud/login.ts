// What `pulumi login` saved.
import { realpathSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { own } from '../../core/value/json.ts';
import { homeFolder, readLogin } from '../hosted/credentials.ts';
import type { SourceContext } from '../source.ts';

const LoginFile = z.looseObject({
  accounts: z
    .record(z.string(), z.looseObject({ accessToken: z.string().optional(), refreshToken: z.string().optional() }))
    .default({}),
  accessTokens: z.record(z.string(), z.string()).default({}),
});

export interface Login {
  path: string;
  /** As the file spells it. */
  url: string;
  accessToken?: string;
  refreshToken?: string;
}

/** The login for this URL, which need not be the current one. */
export function savedLogin(base: string, environment: SourceContext['environment']): Login | undefined {
  const home = homeFolder(environment);
  const folder = environment.PULUMI_CREDENTIALS_PATH || environment.PULUMI_HOME || (home && join(home, '.pulumi'));
  if (!folder) return undefined;
  const path = join(folder, 'credentials.json');
  const file = readLogin(path, LoginFile, 'pulumi login');
  if (!file) return undefined;
  if ('$pulumiSecureStore' in file) {
    throw new Failure(
      `${path} is encrypted (PULUMI_CREDENTIAL_STORE), with a key that the system keeps for Pulumi. Set PULUMI_ACCESS_TOKEN or the source's token.`,
    );
  }
  return [base, `${base}/`]
    .map((url) => {
      const { accessToken, refreshToken } = own(file.accounts, url) ?? {};
      return { path, url, accessToken: accessToken || own(file.accessTokens, url), refreshToken };
    })
    .find(({ accessToken, refreshToken }) => accessToken || refreshToken);
}

/** Once the server has replaced a refresh token, the saved one is void, and Pulumi itself would be logged out. */
export function saveRefreshToken({ path, url }: Login, refreshToken: string): void {
  const file = readLogin(path, LoginFile, 'pulumi login');
  const account = file && own(file.accounts, url);
  if (!account) return;
  account.refreshToken = refreshToken;
  try {
    const target = realpathSync(path);
    const partial = `${target}.${process.pid}.partial`;
    writeFileSync(partial, JSON.stringify(file, null, 4), { mode: 0o600, flush: true });
    renameSync(partial, target);
  } catch {
    throw new Failure(
      `The renewed login could not be saved in ${path}. Run \`pulumi login\`, or set the source's token.`,
    );
  }
}
