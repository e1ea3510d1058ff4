import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, posix } from 'node:path';
import { glob } from 'tinyglobby';
import { parse } from 'yaml';
import { z } from 'zod';
import { createMask } from '../../core/secrets/mask.ts';
import type { JsonObject } from '../../core/value/json.ts';
import { connectAll } from '../../engine/scan/connections.ts';
import type { Environment, Provider } from '../../providers/provider.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { readIfThere, readText } from '../config/files.ts';
import { Configuration } from '../config/schema.ts';
import { network } from '../system.ts';
import { BackendPointer, type Find, pulumiSource, type Suggestion, terraformSource } from './backends.ts';
import { type Backend, withCode } from './code.ts';
import { withLocalStates } from './local-states.ts';

const PulumiProject = z.object({ name: z.string(), backend: z.object({ url: z.string() }).optional() });

const PulumiLogin = z.object({
  current: z.string(),
  accounts: z
    .record(z.string(), z.object({ username: z.string(), organizations: z.array(z.string()).optional() }))
    .optional(),
});

const EncryptedLogin = z.object({ $pulumiSecureStore: z.number() });

const NoBackend = z.object({ version: z.number(), backend: z.null().optional() });

const UNREADABLE = 'Its backend could not be read. Check its permissions, or run `terraform init -reconfigure`.';

export interface Discovery {
  sources: JsonObject[];
  connections: JsonObject[];
  /** What was found and could not be carried over. */
  notes: string[];
}

/** What the current folder and the environment suggest. */
export async function discover(environment: Environment): Promise<Discovery> {
  const find = async (...patterns: string[]): Promise<string[]> =>
    (await glob(patterns, { ignore: ['**/node_modules/**'] })).sort();
  const found: [string, Find][] = [];
  const backends: Backend[] = [];
  // A leading ** does not match a hidden folder that is right here.
  const own = posix.join(environment.TF_DATA_DIR || '.terraform', 'terraform.tfstate');
  for (const path of new Set([own, ...(await find('**/.terraform/terraform.tfstate'))])) {
    const pointer = readAs(BackendPointer, path);
    if (pointer) {
      const folder = path === own ? '.' : posix.dirname(posix.dirname(path));
      const backend = terraformSource(pointer.backend, folder);
      found.push([path, backend]);
      if (typeof backend.suggestion !== 'string') backends.push({ source: backend.suggestion, folder });
    } else if (existsSync(path) && !readAs(NoBackend, path)) found.push([path, { suggestion: UNREADABLE, notes: [] }]);
  }
  for (const path of await find('**/Pulumi.{yaml,yml}')) {
    const project = readAs(PulumiProject, path);
    if (project) found.push([path, pulumiSuggestion(project, posix.dirname(path), environment)]);
  }

  const judged = found.map(([path, { suggestion, notes }]) => ({
    path,
    notes,
    suggestion: typeof suggestion === 'string' ? suggestion : completeOrExplained(suggestion),
  }));
  const sources = judged.flatMap(({ suggestion }) => (typeof suggestion === 'string' ? [] : [suggestion]));
  const distinct = [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()];
  const proposed = await withCode(await withLocalStates(distinct, own), backends, environment);
  return {
    sources: proposed.sources,
    connections: PROVIDERS.flatMap((provider) => {
      const { name, settings } = provider;
      const secrets = Object.entries(settings).flatMap(([key, { kind, variables }]) => {
        const env = variables.find((variable) => environment[variable]);
        return env && kind === 'secret' ? [[key, { env }]] : [];
      });
      return secrets.length > 0 || hasCredentialsFile(provider, environment)
        ? [{ provider: name, ...Object.fromEntries(secrets) }]
        : [];
    }),
    notes: judged
      .flatMap(({ path, suggestion, notes }) =>
        [...(typeof suggestion === 'string' ? [suggestion] : []), ...notes].map((note) => `${path}: ${note}`),
      )
      .concat(proposed.notes),
  };
}

/** Connecting only reads the credentials, and sends nothing. */
function hasCredentialsFile(provider: Provider, environment: Environment): boolean {
  let hasRead = false;
  const readFile = (path: string): string | undefined => {
    const text = readIfThere(path);
    hasRead ||= text !== undefined;
    return text;
  };
  connectAll({ providers: [provider], environment, transport: network, readFile }, createMask(new Uint8Array(32)));
  return hasRead;
}

function pulumiSuggestion(
  { name, backend }: z.infer<typeof PulumiProject>,
  folder: string,
  environment: Environment,
): Find {
  const loginFile = join(environment.PULUMI_HOME ?? join(homedir(), '.pulumi'), 'credentials.json');
  const login = readAs(PulumiLogin, loginFile);
  const url = environment.PULUMI_BACKEND_URL ?? backend?.url ?? login?.current;
  if (!url && readAs(EncryptedLogin, loginFile))
    return {
      suggestion: "Pulumi's login file is encrypted, so its backend is not known. Set PULUMI_BACKEND_URL.",
      notes: [],
    };
  const account = login?.accounts?.[url ?? ''];
  const { organizations = [] } = account ?? {};
  return pulumiSource(
    name,
    url,
    organizations.length > 1 ? undefined : (organizations[0] ?? account?.username),
    folder,
  );
}

function completeOrExplained(source: JsonObject): Suggestion {
  const missing = Configuration.safeParse({ sources: [source] }).error?.issues.map(({ path }) => String(path.at(-1)));
  return missing
    ? `Add a source of type ${source.type} for it. Its ${missing.join(' and ')} could not be worked out.`
    : source;
}

/** JSON is YAML too. A file that is something else is simply not a find. */
function readAs<T>(schema: z.ZodType<T>, path: string): T | undefined {
  try {
    return schema.parse(parse(readText(path), { logLevel: 'error' }));
  } catch {
    return undefined;
  }
}
