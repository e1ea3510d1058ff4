import { isUtf8 } from 'node:buffer';
import type { Dialect } from 'kysely';
import Libsql from 'libsql';
import { type Bindable, explaining, sqliteDialect } from './sqlite-dialect.ts';

/** A writable schema makes SQLite overlook that the file is shorter than its header says. */
const FOR_BACKUP = 'pragma busy_timeout = 5000; pragma writable_schema = on; pragma query_only = on';

/** A plain SQLite file, or `:memory:`. For a backup it is only read, and even if it is cut short. */
export function libsqlDialect(path: string, { isForBackup = false } = {}): Dialect {
  const database = new Libsql(path);
  explaining(() => (isForBackup ? database.exec(FOR_BACKUP) : setUp(database)));
  const statements = new Map<string, Libsql.Statement<unknown[]>>();
  const prepared = (sql: string): Libsql.Statement<unknown[]> => {
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    return statement;
  };
  const readers = new Map<string, Reader>();
  const reader = (sql: string): Reader => {
    const read = readers.get(sql) ?? readerOf(database, sql);
    readers.set(sql, read);
    return read;
  };
  return sqliteDialect({
    query: (sql, parameters) => reader(sql)(parameters),
    execute: (sql, parameters) => {
      if (!sql.startsWith('pragma ')) return prepared(sql).run(parameters).changes;
      // One that answers with a row would stay open as a prepared statement, and block every commit.
      database.exec(sql);
      return 0;
    },
    close: () => {
      if (!isForBackup) foldLog(database);
      database.close();
    },
  });
}

function setUp(database: Libsql.Database): void {
  // A journalled step must survive a power cut, and a scrubbed secret must not linger in a free page.
  database.exec(
    'pragma journal_mode = wal; pragma synchronous = full; pragma secure_delete = on; pragma busy_timeout = 5000',
  );
  // The log would otherwise grow to 4 MB before it is folded into the file, however little changes.
  database.exec('pragma wal_autocheckpoint = 128; pragma journal_size_limit = 1048576');
}

function foldLog(database: Libsql.Database): void {
  try {
    database.exec('pragma wal_checkpoint(truncate)');
  } catch {
    // As on a full disk. The log stays beside the file, and the next start reads it.
  }
}

type Reader = (parameters: Bindable[]) => unknown[];

/** libsql aborts the whole process on text that is not UTF-8, as one flipped bit makes it. So text is read as bytes. */
function readerOf(database: Libsql.Database, sql: string): Reader {
  const names = database
    .prepare(sql)
    .columns()
    .map(({ name }) => name);
  const columns = names.map(
    (name, at) => `iif(typeof(c${at}) = 'text', cast(c${at} as blob), c${at}) as "${name.replaceAll('"', '""')}"`,
  );
  const statement = database.prepare<unknown[]>(
    `with result(${names.map((_, at) => `c${at}`)}) as (${sql}) select ${columns} from result`,
  );
  return (parameters) => {
    const rows = statement.all(parameters) as Record<string, unknown>[];
    for (const row of rows)
      for (const [name, value] of Object.entries(row))
        if (value instanceof ArrayBuffer) row[name] = textOf(Buffer.from(value));
    return rows;
  };
}

/** What is not UTF-8 gets a mark in front, so that it cannot pass for JSON. */
function textOf(bytes: Buffer): string {
  return (isUtf8(bytes) ? '' : '\uFFFD') + bytes.toString();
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
