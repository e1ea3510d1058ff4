import type { Dialect } from 'kysely';
import Libsql from 'libsql';
import { sqliteDialect } from './sqlite-dialect.ts';

/** A plain SQLite file, or `:memory:`. */
export function libsqlDialect(path: string): Dialect {
  const database = new Libsql(path);
  // A journalled step must survive a power cut, and a scrubbed secret must not linger in a free page.
  database.exec(
    'pragma journal_mode = wal; pragma synchronous = full; pragma secure_delete = on; pragma busy_timeout = 5000',
  );
  // The log would otherwise grow to 4 MB before it is folded into the file, however little changes.
  database.exec('pragma wal_autocheckpoint = 128; pragma journal_size_limit = 1048576');
  const statements = new Map<string, Libsql.Statement<unknown[]>>();
  const prepared = (sql: string): Libsql.Statement<unknown[]> => {
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    return statement;
  };
  return sqliteDialect({
    query: (sql, parameters) => prepared(sql).all(parameters),
    execute: (sql, parameters) => prepared(sql).run(parameters).changes,
    close: () => {
      database.exec('pragma wal_checkpoint(truncate)');
      database.close();
    },
  });
}

/** Holds a lock until the returned function is called or the process ends, however it ends. Undefined if it is taken. */
export function tryLock(path: string): (() => void) | undefined {
  const database = new Libsql(path);
  try {
    database.exec('pragma busy_timeout = 0; pragma journal_mode = off; begin exclusive');
    return () => database.close();
  } catch (error) {
    database.close();
    if (String(error).includes('locked')) return undefined;
    throw error;
  }
}
