import { type Dialect, SqliteDialect } from 'kysely';
import { Unavailable } from '../../core/failure.ts';
import { DamagedFile } from '../damage.ts';

export type Bindable = string | number | null;

/** The little that Driftline needs from a SQLite library. */
interface SqliteConnection {
  query(sql: string, parameters: Bindable[]): unknown[];
  /** Answers with the number of rows that it changed. */
  execute(sql: string, parameters: Bindable[]): number;
  close(): void;
}

export function sqliteDialect(connection: SqliteConnection): Dialect {
  const execute = (sql: string, parameters: Bindable[]): number => {
    try {
      return explaining(() => connection.execute(sql, parameters));
    } catch (error) {
      // On a full disk SQLite rolls back by itself, and this error would take the place of the one that says so.
      if (sql === 'rollback') return 0;
      throw error;
    }
  };
  return new SqliteDialect({
    database: {
      close: () => connection.close(),
      prepare: (sql) => ({
        reader: /^\s*(select|with)\b/i.test(sql),
        all: (parameters) => explaining(() => connection.query(sql, parameters.map(bindable))),
        iterate: (parameters) => connection.query(sql, parameters.map(bindable)).values(),
        run: (parameters) => ({ changes: execute(sql, parameters.map(bindable)), lastInsertRowid: 0 }),
      }),
    },
  });
}

const FAULTS: readonly (readonly [RegExp, string])[] = [
  [/disk is full/, 'its disk is full. Free some space'],
  [/readonly database/, 'it is read-only. Check the folder and its permissions'],
  [/database is locked/, 'another program has locked it. Close that program'],
  [/disk I\/O error|unable to open database/, 'its disk or file is at fault. Check both'],
];

export const DAMAGED_FILE =
  'Driftline cannot use its store: the database file is damaged or cut short. Restore a backup into another --data-dir. `driftline backup` saves what can still be read.';

export function explaining<T>(query: () => T): T {
  try {
    return query();
  } catch (cause) {
    if (/malformed|not a database/.test(String(cause))) throw new DamagedFile(DAMAGED_FILE, { cause });
    const fault = FAULTS.find(([pattern]) => pattern.test(String(cause)))?.[1];
    throw fault ? new Unavailable(`Driftline cannot use its store: ${fault}.`, { cause }) : cause;
  }
}

/** libsql aborts the whole process when it is given anything else, such as a boolean. */
function bindable(value: unknown): Bindable {
  if (value === null || typeof value === 'string' || typeof value === 'number') return value;
  throw new TypeError(`A ${typeof value} cannot be stored`);
}
