import type { FleetRow, Unconnected } from '../../api/views.ts';
import type { Connection } from '../scan/connections.ts';

/** What a connection still needs, if it has services and has never been able to read one for want of credentials. */
export function unconnected(connection: Connection, message: string, fleet: readonly FleetRow[]): Unconnected[] {
  const { name, provider, fault, isImplied } = connection;
  const services = fleet.filter((row) => row.provider === provider.name && row.connection === name);
  const isUnread = services.every(
    ({ lastGoodAt, verdicts }) => lastGoodAt === undefined && verdicts.health === 'unknown',
  );
  if (services.length === 0 || !isUnread) return [];
  // A configured connection may take its secrets from elsewhere, so the usual variables could mislead.
  const variables = isImplied ? variablesIn(message, connection) : [];
  return fault || variables.length > 0
    ? [{ name, provider: provider.name, label: provider.label, message, variables }]
    : [];
}

function variablesIn(message: string, { provider }: Connection): string[] {
  const words = new Set(message.split(/\W+/));
  return Object.values(provider.settings).flatMap(({ variables }) => variables.filter((name) => words.has(name)));
}
