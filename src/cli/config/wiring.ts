// Turns the configuration, the flags and the environment into what the engine is given.
import { resolve } from 'node:path';
import { SecretRef } from '../../core/secrets/secret-ref.ts';
import { matchesAny } from '../../core/value/glob.ts';
import type { Policy } from '../../engine/access/policy.ts';
import type { NamedCode } from '../../engine/code/named-code.ts';
import type { OneOffOptions } from '../../engine/scan/check.ts';
import type { ConnectionSettings } from '../../engine/scan/connections.ts';
import type { WatchedSource } from '../../engine/states/state-reader.ts';
import { isPushed } from '../../engine/states/state-set.ts';
import type { Environment, Provider } from '../../providers/provider.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import type { CodeSettings } from '../../repositories/settings.ts';
import { createSource } from '../../sources/registry.ts';
import { entraToken } from '../entra.ts';
import { createWorkerParser, passphrasesIn } from '../parser.ts';
import { network } from '../system.ts';
import { configuredCode, type SourceCode, workingCopyCode } from './code.ts';
import { type ConfigurationFile, readIfThere, resolvePath, revealSecret } from './files.ts';
import type { Configuration, ConnectionEntry, ListedSource, PushSettings } from './schema.ts';

interface WiredSource extends WatchedSource {
  code?: CodeSettings;
  /** For a file source, where its states' names start. */
  folder?: string;
}

export function wire(
  file: ConfigurationFile,
  statePaths: readonly string[] | undefined,
  environment: Environment = process.env,
  { code }: { code?: string } = {},
): OneOffOptions {
  const { configuration, folder } = file;
  const sources = sourcesOf(file, statePaths, environment);
  return {
    sources,
    code: codeOf(file, sources, code, environment),
    providers: PROVIDERS,
    connections: (configuration.connections ?? []).map((entry) => connectionOf(entry, folder, environment)),
    environment,
    transport: network,
    readFile: readIfThere,
    entraToken,
    intervalMs: configuration.interval,
    policy: policyOf(configuration),
    parse: createWorkerParser().parse,
    passphrases: passphrasesIn(environment),
  };
}

export function pushesIn({ sources }: Configuration): PushSettings[] {
  return (sources ?? []).filter((source) => source.type === 'push');
}

/** `--state` takes the place of the configured sources, and the rest of the configuration still holds. */
function sourcesOf(
  { configuration, folder }: ConfigurationFile,
  statePaths: readonly string[] | undefined,
  environment: Environment,
): WiredSource[] {
  const asFiles = (paths: readonly string[]): ListedSource[] => paths.map((path) => ({ type: 'file', path }));
  const configured = configuration.sources?.length
    ? configuration.sources.filter((source) => source.type !== 'push')
    : asFiles(['.']);
  const reveal = (secret: SecretRef): string => revealSecret(secret, folder, environment);
  const context = { environment, ...network, folder: statePaths ? resolve('.') : folder, reveal };

  const names = new Set<string>();
  return (statePaths ? asFiles(statePaths) : configured).map((settings, index) => {
    const source = createSource(settings, context);
    const wanted = settings.name ?? source.name;
    const name = names.has(wanted) ? `${wanted} (${index + 1})` : wanted;
    names.add(name);
    const { type, passphrase, code } = settings;
    return {
      name,
      type,
      code,
      folder: type === 'file' ? context.folder : undefined,
      list: () => source.list(),
      passphrase: passphrase && (() => reveal(passphrase)),
    };
  });
}

function codeOf(
  { configuration, folder }: ConfigurationFile,
  sources: readonly WiredSource[],
  workingCopy: string | undefined,
  environment: Environment,
): NamedCode[] {
  const listed = sources.flatMap(({ name, code }): SourceCode[] =>
    code ? [{ name, settings: code, covers: ({ source }) => source === name }] : [],
  );
  const pushed = pushesIn(configuration).flatMap(({ states, name = states.join(', '), code }): SourceCode[] => {
    const covers: SourceCode['covers'] = ({ name, source = '' }) => isPushed({ source }) && matchesAny(states, name);
    return code ? [{ name, settings: code, covers, isOfPushes: true }] : [];
  });
  const fileOf = (state: { name: string; source?: string }): string | undefined => {
    const start = sources.find(({ name }) => name === state.source)?.folder;
    return start && resolve(start, state.name);
  };
  const [all, context] = [[...listed, ...pushed], { folder, environment, fileOf }];
  return workingCopy === undefined ? configuredCode(all, context) : workingCopyCode(workingCopy, all, context);
}

function connectionOf(entry: ConnectionEntry, folder: string, ambient: Environment): ConnectionSettings {
  const { name, states, resources, allow_repairs, interval } = entry;
  const provider = PROVIDERS.find((candidate) => candidate.name === entry.provider);
  if (!provider) throw new Error(`The schema let an unknown provider through: ${entry.provider}`);
  const environment = (): Environment => environmentFor(provider, entry, folder, ambient);
  return {
    name: name ?? provider.label,
    provider: provider.name,
    environment,
    states,
    resources,
    allowRepairs: allow_repairs,
    intervalMs: interval,
  };
}

/** A connection that names any credential gets none from the environment, where they may be another account's. */
function environmentFor(
  { settings }: Provider,
  entry: ConnectionEntry,
  folder: string,
  ambient: Environment,
): Environment {
  const all = Object.entries(settings).map(([key, setting]) => ({ ...setting, given: entry[key] }));
  const hasOwnAccount = all.some(({ given, picksAccount }) => given !== undefined && picksAccount);
  const environment = { ...ambient };
  for (const { kind, variables, given, isPerAccount } of all) {
    if (given !== undefined || (hasOwnAccount && (kind === 'secret' || isPerAccount)))
      for (const variable of variables) delete environment[variable];
    if (given === undefined) continue;
    const text = kind === 'secret' ? revealSecret(SecretRef.parse(given), folder, ambient) : String(given);
    environment[variables[0]] = kind === 'path' ? resolvePath(folder, text) : text;
  }
  return environment;
}

function policyOf(configuration: Configuration): Policy {
  const { labels, standby, ignore, secrets, settle_time, approval, plans } = configuration;
  return {
    labels: labels ?? {},
    standby: standby ?? [],
    ignores: (ignore ?? []).map(({ reason = 'The configuration ignores it.', ...rule }) => ({ ...rule, reason })),
    secrets: secrets ?? [],
    recordsContents: configuration.record_contents,
    approvalLabels: approval ?? [],
    settleTimeMs: settle_time,
    plans: { types: plans?.types, staleAfterMs: plans?.stale_after, areRefreshed: plans?.refreshed },
    pushSources: pushesIn(configuration).map(({ states, owns = [] }) => ({ states, owns })),
    trustedPushes: pushesIn(configuration).flatMap(({ allow_repairs, states }) => (allow_repairs ? states : [])),
  };
}
