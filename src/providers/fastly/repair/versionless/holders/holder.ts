import type { Change } from '../../../../../core/repair/change.ts';
import { StepRefused } from '../../../../../core/repair/step.ts';
import type { FieldTable } from '../../../../../core/value/fields.ts';
import type { JsonObject } from '../../../../../core/value/json.ts';
import type { Value } from '../../../../../core/value/value.ts';
import type { Method, Segments } from '../../../../../http/allow-list.ts';
import type { Payload } from '../../../../../http/gateway.ts';
import type { FastlyClient } from '../../../api/client.ts';
import type { Edit, Place } from '../intent.ts';

/** How one kind of place is read and written. */
export interface Holder {
  table: FieldTable;
  /** As the API has it, secrets included. Undefined when it is gone. */
  read(client: FastlyClient, place: Place): Promise<JsonObject | undefined>;
  /** Splits changes into those that fit one call each. Left out, they all do. */
  batches?(changes: Change[]): Change[][];
  summary(edit: Edit): string;
  readPath(place: Place): Segments;
  call(edit: Edit): { method: Exclude<Method, 'GET'>; path: Segments };
  /** The changes have their secrets by now, and `live` was read just before. */
  payload(changes: Change[], live: JsonObject): Payload;
  /** Sending these changes twice would make two of something. */
  wouldDuplicate?(changes: Change[]): boolean;
}

const MAX_BATCH = 1000;

/** Removals go last, so that a run of batches that stops part way has taken away as little as it can. */
export function inBatches(changes: Change[]): Change[][] {
  const ordered = changes.toSorted((a, b) => Number(a.to === undefined) - Number(b.to === undefined));
  return Array.from({ length: Math.ceil(ordered.length / MAX_BATCH) }, (_, index) =>
    ordered.slice(index * MAX_BATCH, (index + 1) * MAX_BATCH),
  );
}

export function operationOf({ from, to }: Pick<Change, 'from' | 'to'>): 'create' | 'update' | 'delete' {
  if (to === undefined) return 'delete';
  return from === undefined ? 'create' : 'update';
}

/** Every value passes here on its way out, so a masked one is never written. */
export function written(value: Value | undefined): string {
  if (value === undefined || typeof value === 'object')
    throw new StepRefused('A value to be written is masked or missing, so nothing was sent.');
  return String(value);
}

/** The new values, each under the last name in its path. */
export function fieldsIn(changes: readonly Change[]): Record<string, string> {
  return Object.fromEntries(changes.map(({ path, to }) => [path.at(-1), written(to)]));
}
