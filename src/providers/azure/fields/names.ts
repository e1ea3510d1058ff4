import { SHAPES } from './layouts.ts';
import type { Table } from './rows.ts';

/** Read by hand, or by a place along with its value. */
const BESIDE_TABLES = ['provisioningState', 'deploymentStatus', 'parameters', 'typeName', 'state'];

/** ARM's names for everything that Driftline reads of an object. */
export function armNames(): string[] {
  return [...BESIDE_TABLES, ...Object.values(SHAPES).flatMap(({ fields }) => namesIn(fields))];
}

function namesIn(table: Table): string[] {
  return Object.values(table).flatMap((row) => [
    ...row.place.paths.flatMap((path) => path.split('.')),
    ...('fields' in row ? namesIn(row.fields) : []),
  ]);
}
