import { join } from 'node:path';
import { z } from 'zod';
import { own } from '../../core/json.ts';
import { homeFolder, readLogin, requireToken } from '../hosted/credentials.ts';
import type { SourceContext } from '../source.ts';
import type { PulumiCloudSettings } from './settings.ts';

const Login = z.object({
  accounts: z.record(z.string(), z.object({ accessToken: z.string().optional() })).default({}),
  accessTokens: z.record(z.string(), z.string()).default({}),
});

export function pulumiToken(settings: PulumiCloudSettings, base: string, context: SourceContext): string {
  const { environment } = context;
  return requireToken(
    settings.token ? context.reveal(settings.token) : environment.PULUMI_ACCESS_TOKEN || savedToken(base, environment),
    "Run `pulumi login`, or set PULUMI_ACCESS_TOKEN or the source's token.",
  );
}

/** The login for this URL, which need not be the current one. */
function savedToken(base: string, environment: SourceContext['environment']): string | undefined {
  const home = homeFolder(environment);
  const folder = environment.PULUMI_CREDENTIALS_PATH || environment.PULUMI_HOME || (home && join(home, '.pulumi'));
  const login = folder && readLogin(join(folder, 'credentials.json'), Login, 'pulumi login');
  if (!login) return undefined;
  return [base, `${base}/`]
    .map((url) => own(login.accounts, url)?.accessToken || own(login.accessTokens, url))
    .find(Boolean);
}
