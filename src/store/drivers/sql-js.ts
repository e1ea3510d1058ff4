import type { Dialect } from 'kysely';
import type { Database, Statement } from 'sql.js';
import { type Bindable, sqliteDialect } from './sqlite-dialect.ts';

/** SQLite compiled to WebAssembly, for running the engine inside a browser. */
export function sqlJsDialect(database: Database): Dialect {
  const statements = new Map<string, Statement>();
  const rowsOf = (sql: string, parameters: Bindable[]): unknown[] => {
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    try {
      statement.bind(parameters);
      const rows = [];
      while (statement.step()) rows.push(statement.getAsObject());
      return rows;
    } finally {
      statement.reset();
    }
  };
  return sqliteDialect({
    query: rowsOf,
    execute: (sql, parameters) => {
      rowsOf(sql, parameters);
      return database.getRowsModified();
    },
    close: () => database.close(),
  });
}
