import { type Dialect, SqliteDialect } from 'kysely';

export type Bindable = string | number | null;

/** The little that Driftline needs from a SQLite library. */
export interface SqliteConnection {
  query(sql: string, parameters: Bindable[]): unknown[];
  /** Answers with the number of rows that it changed. */
  execute(sql: string, parameters: Bindable[]): number;
  close(): void;
}

export function sqliteDialect(connection: SqliteConnection): Dialect {
  return new SqliteDialect({
    database: {
      close: () => connection.close(),
      prepare: (sql) => ({
        reader: /^\s*(select|with)\b/i.test(sql),
        all: (parameters) => connection.query(sql, parameters.map(bindable)),
        iterate: (parameters) => connection.query(sql, parameters.map(bindable)).values(),
        run: (parameters) => ({ changes: connection.execute(sql, parameters.map(bindable)), lastInsertRowid: 0 }),
      }),
    },
  });
}

/** libsql aborts the whole process when it is given anything else, such as a boolean. */
function bindable(value: unknown): Bindable {
  if (value === null || typeof value === 'string' || typeof value === 'number') return value;
  throw new TypeError(`A ${typeof value} cannot be stored`);
}
