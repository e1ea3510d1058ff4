import type { Dialect } from 'kysely';
import type { Database } from 'sql.js';
import { sqliteDialect } from './sqlite-dialect.ts';

/** SQLite compiled to WebAssembly, for running the engine inside a browser. */
export function sqlJsDialect(database: Database): Dialect {
  return sqliteDialect({
    query: (sql, parameters) =>
      database
        .exec(sql, parameters)
        .flatMap(({ columns, values }) =>
          values.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]]))),
        ),
    execute: (sql, parameters) => database.run(sql, parameters).getRowsModified(),
    close: () => database.close(),
  });
}
