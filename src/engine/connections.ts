import { explain } from '../core/failure.ts';
import type { Mask } from '../core/mask.ts';
import type { Transport } from '../gateway/gateway.ts';
import type { Account, Environment, Provider } from '../providers/provider.ts';

/** Credentials for one CDN account, or the reason why there are none. */
export type Connection = { provider: Provider; allowRepairs: boolean } & (
  | { account: Account }
  | { account?: never; fault: string }
);

interface Settings {
  environment: Environment;
  transport: Transport;
  mask: Mask;
  allowRepairs: boolean;
}

export function connect(provider: Provider, { environment, transport, mask, allowRepairs }: Settings): Connection {
  try {
    return { provider, allowRepairs, account: provider.connect(environment, transport, mask) };
  } catch (error) {
    return { provider, allowRepairs, fault: explain(error) };
  }
}

export function readOnlyReason(connection: Connection): string | undefined {
  if (!connection.account) return connection.fault;
  return connection.allowRepairs
    ? undefined
    : 'Driftline is read-only. Start it with --allow-repairs to repair from here.';
}
