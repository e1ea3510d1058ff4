import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  PostgresDialect,
  PostgresDriver,
  type PostgresPool,
  type PostgresPoolClient,
  type TransactionSettings,
} from 'kysely';
import pg from 'pg';
import { certificateFault } from '../../core/connection-fault.ts';
import { Unavailable } from '../../core/failure.ts';
import { MINUTE, SECOND } from '../../core/time/clock.ts';
import { isObject, own } from '../../core/value/json.ts';

const CONNECTIONS = 10;

/** Advisory locks, each apart for every schema. */
export const LOCKS = {
  transaction: '1, hashtext(current_schema())',
  active: '2, hashtext(current_schema())',
  setUp: '3, 0',
};

export function clientSettings(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    application_name: 'driftline',
    // It also bounds the wait for a free connection, behind transactions that take turns.
    connectionTimeoutMillis: 20 * SECOND,
    keepAlive: true,
    // Instants and positions are far below 2^53.
    types: {
      getTypeParser: (id, format) => (id === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(id, format)),
    },
  };
}

export function openPool(url: string, max: number): pg.Pool {
  const pool = new pg.Pool({ ...clientSettings(url), max, query_timeout: 2 * MINUTE });
  // A connection that breaks between queries fails the next one, which says so.
  return pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
}

/** The same queries as on SQLite, and the same promise: transactions take turns, across every replica. */
export function postgresDialect(url: string): Dialect {
  const config = { pool: explaining(openPool(url, CONNECTIONS)) };
  return Object.assign(new PostgresDialect(config), { createDriver: () => new TakingTurns(config) });
}

export async function hasActiveReplica(url: string): Promise<boolean> {
  const pool = openPool(url, 1);
  const asking = pool.query<{ free: boolean }>(`select pg_try_advisory_xact_lock(${LOCKS.active}) as free`);
  return !(await asking.finally(() => pool.end())).rows[0]?.free;
}

class TakingTurns extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection, settings: TransactionSettings): Promise<void> {
    await super.beginTransaction(connection, settings);
    if (settings.accessMode === 'read only') return;
    // The time-out frees the lock from a replica that was cut off while it held it.
    const turn = `select set_config('idle_in_transaction_session_timeout', '60s', true), pg_advisory_xact_lock(${LOCKS.transaction})`;
    await connection.executeQuery(CompiledQuery.raw(turn));
  }
}

/** Turns what says that the database is out of order into `Unavailable`, and discards the connection that said it. */
function explaining(pool: pg.Pool): PostgresPool {
  return {
    end: () => pool.end(),
    connect: async () => {
      // It reads the URL's certificate files before it returns a promise.
      const client = await (async () => pool.connect())().catch((cause) => Promise.reject(unavailable(cause)));
      let isBroken = false;
      const query = (text: string, parameters: readonly unknown[]): Promise<pg.QueryResult> =>
        client.query(text, parameters.map(bindable)).catch((cause) => {
          const isOurs = cause instanceof pg.DatabaseError && !OUT_OF_ORDER.test(cause.code ?? '');
          isBroken ||= !isOurs;
          throw isOurs ? cause : unavailable(cause);
        });
      // Kysely's type also has a form for cursors, which the store never uses.
      return { query: query as unknown as PostgresPoolClient['query'], release: () => client.release(isBroken) };
    },
  };
}

/** A lost connection, a read-only standby, no room, a time-out, a shutdown, or a fault of the system. */
const OUT_OF_ORDER = /^(08|25006|25P03|53|55P03|57|58)/;

const REMEDIES: Readonly<Record<string, string>> = {
  '53100': 'its disk is full. Free some space',
  '25006': 'it is read-only, as a standby is. Connect to the primary',
  '28P01': 'PostgreSQL refused the password. Check DRIFTLINE_DATABASE_URL',
  '28000':
    'PostgreSQL refused the user. Check DRIFTLINE_DATABASE_URL, which needs sslmode=verify-full if TLS is required',
  '3D000': 'the database does not exist. Create it',
  ENOENT: 'a file that DRIFTLINE_DATABASE_URL names is not there. Check its sslrootcert, sslcert and sslkey',
};

const HOW_TO_TRUST = "add sslrootcert=FILE to DRIFTLINE_DATABASE_URL, with that authority's PEM file";

export function unavailable(cause: unknown): Unavailable {
  const code = isObject(cause) && typeof cause.code === 'string' ? cause.code : '';
  const certificate = certificateFault(cause, HOW_TO_TRUST);
  const remedy =
    own(REMEDIES, code) ??
    (certificate && `PostgreSQL ${certificate}`) ??
    `PostgreSQL does not answer${code && ` (${code})`}. Check it, and DRIFTLINE_DATABASE_URL`;
  return new Unavailable(`Driftline cannot use its store: ${remedy}.`);
}

/** SQLite takes a fraction for a whole number, and a NUL in text. PostgreSQL refuses both. */
function bindable(value: unknown): unknown {
  if (typeof value === 'number')
    return Math.round(Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, value)));
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}
