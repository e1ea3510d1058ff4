// What a CDN keeps outside versions: one object at one URL, which is live as soon as it is written.

import { z } from 'zod';
import { formatPath } from '../../../../core/diff/difference.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import type { Change } from '../../../../core/repair/change.ts';
import type { Repair } from '../../../../core/repair/repair.ts';
import { Changes, StepRefused } from '../../../../core/repair/step.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import { digestsIn } from '../../../../core/secrets/secrets.ts';
import type { FieldTable } from '../../../../core/value/fields.ts';
import { type JsonObject, own } from '../../../../core/value/json.ts';
import { normalise } from '../../../../core/value/normalise.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import {
  type Group,
  isGroup,
  isSameValue,
  isSecret,
  type Path,
  type Value,
  valueAt,
} from '../../../../core/value/value.ts';
import type { Method, Segments } from '../../../../http/allow-list.ts';
import type { Answers } from '../../../../http/error-rules.ts';
import type { Answer } from '../../../../http/exchange.ts';
import type { Payload, Query, Reader } from '../../../../http/gateway.ts';
import type { ManagedService } from '../../../provider.ts';
import type { ChangeStatus } from '../guarded-write.ts';
import type { Certainty } from '../journal.ts';

/** One object, as a step names it. */
const Place = z.object({
  /** The name of its target. */
  kind: z.string(),
  service: z.string(),
  id: z.string(),
  /** In words, such as `dictionary “flags”`. */
  label: z.string(),
  /** A plain resource's URL follows from its state, which a step does not have. */
  path: z.array(z.string()).optional(),
  query: z.string().optional(),
});
export type Place = z.infer<typeof Place>;

export interface Edit {
  place: Place;
  changes: Change[];
}

export interface SentEdit extends Edit {
  certainty: Certainty;
}

export const EditIntent = Place.extend({ edit: Changes }).transform(
  ({ edit: { changes }, ...place }): Edit => ({ place, changes }),
);

/** How one kind of object is read and written. */
export interface Target {
  table: FieldTable;
  path(place: Place): Segments;
  /** As the API has it, secrets included. Undefined when it is gone. */
  read(http: Reader, place: Place): Promise<JsonObject | undefined>;
  /** It goes to the object's own path, unless it names another. */
  call(edit: Edit): { method: Exclude<Method, 'GET'>; path?: Segments };
  /** The changes have their secrets by now, and `live` was read just before. */
  payload(changes: Change[], live: JsonObject, mask: Mask): Payload;

  /** Why a change cannot be made, and what to do instead. */
  whyBlocked?(change: Change, resource: Resource): string | undefined;
  /** The change that restores a difference, where that takes more than the one value. */
  widened?(change: Change, resource: Resource): Change;
  /** For a change to an element that is found by its content, and not by its path. Undefined for any other. */
  statusOf?(change: Change, live: Group, mask: Mask): ChangeStatus | undefined;
  /** Splits changes into those that fit one call each. Left out, they all do. */
  batches?(changes: Change[]): Change[][];
  /** A step's words, where naming its fields would not do. They never hold values, which may turn out to be secret. */
  summary?(edit: Edit): string | undefined;
  /** It puts the repair's other writes in force, so it is sent after them. */
  goesLast?(change: Change): boolean;
  /** Sending these changes twice would make two of something. */
  wouldDuplicate?(changes: Change[]): boolean;
  /** It replaces a default of the CDN's, so whatever live has there is no conflict. */
  replacesDefault?(change: Change): boolean;
  /** Of the changes that are still in force, those to take back. Left out, all of them. */
  toReverse?(inForce: Change[]): Change[];
  /** For an answer that has a better explanation than the CDN gives. */
  whyRefused?(answer: Answer, edit: Edit): string | undefined;
  /** What an operator must hear of a change, beyond what `consequencesOf` says of any. */
  consequences?(change: Change): Partial<Consequences>;
}

/** All of one CDN's. */
export interface Targets {
  answers: Answers;
  byKind: Readonly<Record<string, Target>>;
  /** Undefined where a difference at that path is no target's. */
  placeOf(service: ManagedService, resource: Resource, path: Path): Place | undefined;
  /** What stands in the way of every change to a resource. */
  whyBlocked?(service: ManagedService, resource: Resource, settled: ServiceReport): string | undefined;
  /** What a repair wrote to one of them by an op of the CDN's own. */
  alsoSent?(repair: Repair): SentEdit[];
}

export interface Consequences {
  /** It deletes something, or takes traffic off. */
  isRemoval: boolean;
  warning?: string;
  /** Why it cannot be undone. */
  irreversible?: string;
}

export function targetOf({ byKind }: Targets, { kind }: Pick<Place, 'kind'>): Target {
  const target = own(byKind, kind);
  if (!target) throw new StepRefused(`This release of Driftline cannot write to a "${kind}".`);
  return target;
}

export function queryOf({ query }: Place): Query {
  return Object.fromEntries(new URLSearchParams(query));
}

/** They are the same whether a change restores or undoes. */
export function consequencesOf(target: Target, change: Change, resource?: Resource): Consequences {
  const { path, from, to } = change;
  const lost = `The live value of ${formatPath(path)} is a secret that Driftline keeps nowhere, so it cannot be put back.`;
  return {
    isRemoval: to === undefined,
    ...target.consequences?.(change),
    ...(!isInState(from, path, resource) && { irreversible: lost }),
  };
}

/** A secret can be written only while state holds it. */
export function isInState(value: Value | undefined, path: Path, resource: Resource | undefined): boolean {
  const held = digestsIn(valueAt(resource?.fields, ...path));
  return digestsIn(value).every((digest) => held.includes(digest));
}

export function statusIn(target: Target, raw: JsonObject, mask: Mask): (change: Change) => ChangeStatus {
  const live = normalise(target.table, raw, { side: 'live', mask });
  return (change) => {
    const byContent = target.statusOf?.(change, live, mask);
    if (byContent) return byContent;
    const value = valueAt(live, ...change.path);
    if (matches(change.to, value, mask)) return 'done';
    return target.replacesDefault?.(change) || matches(change.from, value, mask) ? 'pending' : 'overtaken';
  };
}

/** A secret is compared by its digest, and a group by the fields that were planned. */
function matches(planned: Value | undefined, live: Value | undefined, mask: Mask): boolean {
  if (isGroup(planned))
    return (
      isGroup(live) && Object.entries(planned.entries).every(([key, one]) => matches(one, valueAt(live, key), mask))
    );
  const isPlain = live !== undefined && typeof live !== 'object';
  return isSameValue(planned, isSecret(planned) && isPlain ? mask(live) : live);
}

/** Every value passes here on its way out, so a masked one never leaves. */
export function scalar(value: Value | undefined): string | number | boolean {
  if (value === undefined || typeof value === 'object')
    throw new StepRefused('A value to be written is masked or missing, so nothing was sent.');
  return value;
}

/** The new values, each under the last name in its path. */
export function newValuesIn(changes: readonly Change[]): Record<string, string> {
  return Object.fromEntries(changes.map(({ path, to }) => [path.at(-1), String(scalar(to))]));
}
