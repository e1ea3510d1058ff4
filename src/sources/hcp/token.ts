import { join } from 'node:path';
import { z } from 'zod';
import { own } from '../../core/value/json.ts';
import { homeFolder, readLogin, requireToken } from '../hosted/credentials.ts';
import type { SourceContext } from '../source.ts';
import type { HcpSettings } from './settings.ts';

type Environment = SourceContext['environment'];

const PREFIX = 'TF_TOKEN_';
const Login = z.object({ credentials: z.record(z.string(), z.object({ token: z.string().optional() })).default({}) });

export function hcpToken(settings: HcpSettings, host: string, context: SourceContext): string {
  const { environment } = context;
  return requireToken(
    settings.token
      ? context.reveal(settings.token)
      : hostToken(host, environment) || environment.TFE_TOKEN || savedToken(host, environment),
    `Run \`terraform login ${host}\`, or set TFE_TOKEN or the source's token.`,
  );
}

/** In a variable's name a dot is `_`, and a hyphen is either itself or `__`. */
function hostToken(host: string, environment: Environment): string | undefined {
  const hostOf = (name: string): string =>
    name.slice(PREFIX.length).replaceAll('__', '-').replaceAll('_', '.').toLowerCase();
  return Object.entries(environment).find(([name]) => name.startsWith(PREFIX) && hostOf(name) === host)?.[1];
}

function savedToken(host: string, environment: Environment): string | undefined {
  const home = homeFolder(environment);
  const folders = [home && join(home, '.terraform.d'), environment.APPDATA && join(environment.APPDATA, 'terraform.d')];
  for (const folder of folders) {
    const login = folder && readLogin(join(folder, 'credentials.tfrc.json'), Login, 'terraform login');
    const token = login && own(login.credentials, host)?.token;
    if (token) return token;
  }
  return undefined;
}
