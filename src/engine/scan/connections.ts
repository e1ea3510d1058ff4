import { explain } from '../../core/failure.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { matchesAny } from '../../core/value/glob.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Meter, Transport } from '../../http/gateway.ts';
import type { Account, ConnectionContext, Environment, Provider } from '../../providers/provider.ts';
import { ScanStatus } from '../schedule/scan-status.ts';
import { confirming } from './confirming.ts';
import { ignoringAfterwards } from './ignoring-afterwards.ts';

/** A connection as the configuration gives it. */
export interface ConnectionSettings {
  name: string;
  provider: string;
  /** Throws a `Failure` when a secret that it names is not there. */
  environment(): Environment;
  /** Globs of the state names and addresses that belong to this account. Left out, all do. */
  states?: readonly string[];
  resources?: readonly string[];
  allowRepairs?: boolean;
  intervalMs?: number;
}

/** Credentials for one CDN account, or the reason why there are none. */
export type Connection = Pick<ConnectionSettings, 'name' | 'states' | 'resources'> & {
  provider: Provider;
  allowRepairs: boolean;
  scanStatus: ScanStatus;
  /** Nobody configured it, so it is worth mentioning only if something needs it. */
  isImplied: boolean;
  /** Its settings, secrets included. Absent when they could not be read. */
  environment?: Environment;
  meter?: Meter;
} & ({ account: Account; fault?: never } | { account?: never; fault: string });

export interface ConnectionOptions extends Pick<ConnectionContext, 'readFile' | 'entraToken' | 'archive'> {
  providers: readonly Provider[];
  /** A provider with no connection among these gets one from `environment`. */
  connections?: readonly ConnectionSettings[];
  environment: Environment;
  transport: Transport;
  /** For connections that do not say. */
  allowRepairs?: boolean;
  intervalMs?: number;
  /** Once it aborts, no write leaves, not even one that was waiting for its turn. */
  signal?: AbortSignal;
}

export function connectAll(options: ConnectionOptions, mask: Mask): Connection[] {
  const { archive, readFile, entraToken } = options;
  return options.providers.flatMap((provider) => {
    const configured = (options.connections ?? []).filter((settings) => settings.provider === provider.name);
    const implied: ConnectionSettings = {
      name: provider.label,
      provider: provider.name,
      environment: () => options.environment,
    };
    const connections = (configured.length > 0 ? configured : [implied]).map((settings): Connection => {
      const { name, states, resources, allowRepairs = options.allowRepairs ?? false } = settings;
      const scanStatus = new ScanStatus(settings.intervalMs ?? options.intervalMs ?? provider.intervalMs);
      const base = { name, states, resources, provider, allowRepairs, scanStatus, isImplied: configured.length === 0 };
      let environment: Environment | undefined;
      try {
        environment = settings.environment();
        const meter = { calls: { read: 0, write: 0 } };
        const transport = { ...options.transport, meter, signal: options.signal };
        const account = confirming(
          ignoringAfterwards(provider.connect({ name, transport, environment, mask, archive, readFile, entraToken })),
        );
        return { ...base, environment, meter, account };
      } catch (error) {
        return { ...base, environment, fault: explain(error) };
      }
    });
    // The most specific are tried first, and whatever matches none must not be read with the wrong account.
    const specific = connections.filter(({ states, resources }) => states || resources);
    const general = connections.filter((connection) => !specific.includes(connection));
    return [...specific, ...(general.length > 0 ? general : [unmatched(provider, options)])];
  });
}

function unmatched(provider: Provider, { intervalMs = provider.intervalMs }: ConnectionOptions): Connection {
  const fault = `No ${provider.label} connection covers it. Add its state to a connection's \`states\` in the configuration.`;
  const name = `${provider.label} (no connection)`;
  return { name, provider, allowRepairs: false, scanStatus: new ScanStatus(intervalMs), isImplied: true, fault };
}

export function covers({ provider, states = ['*'], resources = ['*'] }: Connection, resource: Resource): boolean {
  return (
    provider.name === resource.provider &&
    matchesAny(states, resource.stateName) &&
    matchesAny(resources, resource.address)
  );
}

/** The connection that read a service last, or another of its CDN if the configuration has changed since. */
export function connectionOf(
  connections: readonly Connection[],
  service: { provider: string; connection?: string },
): Connection | undefined {
  const candidates = connections.filter(({ provider }) => provider.name === service.provider);
  return candidates.find(({ name }) => name === service.connection) ?? candidates.at(-1);
}

export function readOnlyReason({ fault, allowRepairs, isImplied, name }: Connection): string | undefined {
  if (fault || allowRepairs) return fault;
  return isImplied
    ? 'Driftline is read-only. Start it with --allow-repairs to repair from here.'
    : `The connection ${name} is read-only. Give it \`allow_repairs: true\` in the configuration.`;
}
