// Makes a plain resource repairable from its row: the fields that can be set, and how a body is sent.

import type { Change } from '../../../../core/repair/change.ts';
import { StepRefused } from '../../../../core/repair/step.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import { type JsonObject, own } from '../../../../core/value/json.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import type { Segments } from '../../../../http/allow-list.ts';
import type { Answers } from '../../../../http/error-rules.ts';
import type { Payload } from '../../../../http/gateway.ts';
import type { ManagedService } from '../../../provider.ts';
import type { Kinds, ResourceKind } from '../../kinds.ts';
import type { WritableObject } from '../../read/plain.ts';
import { changedFields } from './apply-changes.ts';
import { type Place, queryOf, type Target, type Targets } from './target.ts';

export interface PlainWrite
  extends Pick<Target, 'consequences' | 'widened' | 'statusOf' | 'whyBlocked' | 'summary' | 'goesLast'> {
  method: 'PUT' | 'PATCH' | 'POST';
  /** The fields that a write can set. A difference in any other field takes an apply. */
  fields: readonly string[];
  /** Both go by the API's names. `changed` has whole fields. `live` was read just before, for an API that clears what a body leaves out. */
  body(changed: JsonObject, live: JsonObject): Payload;
  /** Works out `changed`, where the changes' paths alone do not say where they go. */
  changed?(changes: Change[], live: JsonObject, mask: Mask): JsonObject;
  /** What steps call the object. Default: its noun and its address. */
  label?(resource: Resource, service: ManagedService): string | undefined;
  /** The name under which it is journalled. Rows that are about the same object share one. Default: the row's. */
  kind?: string;
  /** For a type that store format 5 journalled, without its path. */
  formerPath?(place: Place): Segments;
}

/** What a CDN writes in a way of its own, such as a list in batches. */
export type OwnTargets = Partial<Omit<Targets, 'answers'>>;

/** A CDN's own targets, and one for each plain row that says how it is written. */
export function targetsOf(kinds: Kinds, answers: Answers, ownTargets: OwnTargets = {}): Targets {
  const plain = Object.entries(kinds.table).flatMap(([name, row]) => {
    const writable = row.plain?.writable;
    return writable ? [[writable.kind ?? row.kind ?? name, plainTarget(row, writable, answers)] as const] : [];
  });
  return {
    ...ownTargets,
    answers,
    // Of the rows that share a target, the first supplies it.
    byKind: { ...Object.fromEntries(plain.toReversed()), ...ownTargets.byKind },
    placeOf(service, resource, path): Place | undefined {
      const row = kinds.of(resource);
      if (!row?.plain?.writable) return ownTargets.placeOf?.(service, resource, path);
      const { kind = resource.kind, label, path: pathOf, query } = row.plain.writable;
      const pairs = Object.entries(query?.(resource) ?? {}).map(([name, value]) => [name, String(value)]);
      return {
        kind,
        service: service.id,
        id: resource.id,
        label: label?.(resource, service) ?? `the ${row.noun} of ${resource.address}`,
        path: pathOf(resource).map(String),
        query: String(new URLSearchParams(pairs)),
      };
    },
  };
}

function plainTarget({ noun, fields: table }: ResourceKind, writable: WritableObject, answers: Answers): Target {
  const { method, fields, body, schema, values, formerPath, consequences, widened, statusOf, whyBlocked } = writable;
  const { changed = (changes: Change[], live: JsonObject): JsonObject => changedFields(table, live, changes) } =
    writable;
  const apiName = (field: string): string => own(table, field)?.api ?? field;
  const pathOf = (place: Place): Segments => {
    const path = place.path ?? formerPath?.(place);
    if (!path) throw new StepRefused(`The step does not say where ${place.label} is.`);
    return path;
  };
  return {
    table,
    path: pathOf,
    async read(http, place): Promise<JsonObject | undefined> {
      const answer = answers.bodyIfFound(await http.get(pathOf(place), queryOf(place)), schema, `read the ${noun}`);
      // An API may leave out a field that is blank, and an undo must still find it so.
      const blanks = Object.fromEntries(fields.map((field) => [apiName(field), null]));
      return answer && { ...blanks, ...values(answer, place) };
    },
    call: () => ({ method }),
    payload: (changes, live, mask) => body(changed(changes, live, mask), live),
    whyBlocked(change, resource): string | undefined {
      const [field = ''] = change.path;
      return fields.includes(field)
        ? whyBlocked?.(change, resource)
        : `Driftline cannot set ${field} on this ${noun}. Run an apply, which may replace the ${noun}.`;
    },
    widened,
    statusOf,
    summary: writable.summary,
    goesLast: writable.goesLast,
    consequences,
  };
}
