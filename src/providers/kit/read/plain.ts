// A plain resource is one object that has no versions. Its row says where it is, and the kit does the rest.

import type { z } from 'zod';
import { compareResource } from '../../../core/diff/compare-resource.ts';
import type { NotCompared } from '../../../core/diff/difference.ts';
import { type Finding, missingFinding } from '../../../core/diff/finding.ts';
import { reportOn } from '../../../core/diff/new-report.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { explain } from '../../../core/failure.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, keysAt } from '../../../core/value/value.ts';
import type { Segments } from '../../../http/allow-list.ts';
import type { Query, Reader } from '../../../http/gateway.ts';
import type { PlainWrite } from '../write/versionless/plain.ts';
import { againIf } from './again.ts';
import type { ReadContext } from './reader.ts';
import { basisOf } from './turns.ts';

export interface PlainResource {
  /** Undefined when the CDN says that it does not exist. For one object at one URL, `objectAt` makes it. */
  read(resource: Resource, context: PlainContext): Promise<LiveObject | undefined>;
  /** Where `objectAt` was given a `write`. */
  writable?: WritableObject;
  /** Whether a service is serving rests on it, so it takes no turns. */
  isReadEveryScan?: boolean;
  /** It is still there, and compared, when its service is gone or is not understood. */
  outlivesService?: boolean;
  /** Where it has no `write`: why only an apply puts a difference back. */
  whyNoRepair?: string;
  /** What to do once it is gone, where an apply alone does not make it again. */
  whenMissing?: string;
  /** For a row of its own in the fleet. Default: the field `name`, or else its name in the code. */
  describe?(fields: Group): { name?: string; hostnames?: string[] };
  /** In place of comparing it by its table. `siblings` are the resources of its service. */
  compare?(resource: Resource, live: Group, mask: Mask, siblings: readonly Resource[]): Partial<ResourceReport>;
}

export interface LiveObject {
  /** Under the `api` names of its table. */
  values: JsonObject;
  /** What it has besides, and that someone should know of. */
  notCompared?: NotCompared[];
  /** What is wrong with it, where telling takes the clock or further reads. They are as old as the read. */
  findings?: Finding[];
}

export interface PlainContext extends ReadContext {
  /** One GET. Undefined when the CDN says that there is no such object. */
  find<T>(schema: z.ZodType<T>, path: Segments, query?: Query): Promise<T | undefined>;
}

export interface WritableObject extends PlainWrite, Pick<ObjectAt<object>, 'path' | 'query' | 'schema'> {
  values(answer: object, known: Known): JsonObject;
}

/** A repair's step has the id, and no state. */
type Known = Pick<Resource, 'id'> & Partial<Pick<Resource, 'fields'>>;

interface ObjectAt<T> extends Omit<PlainResource, 'read' | 'writable'> {
  path(resource: Resource): Segments;
  query?(resource: Resource): Query;
  /** With this the kit restores its differences, and undoes that. */
  write?: PlainWrite;
  /** What a successful answer must hold. */
  schema: z.ZodType<T>;
  /** Where the answer is not laid out as the table is. */
  values?(answer: T, resource: Known): JsonObject;
  /** Finds it in a list that many share. One that is not there is asked for at its path. */
  listed?(resource: Resource, context: ReadContext): Promise<T | undefined>;
  findings?(answer: T, context: PlainContext): Finding[] | Promise<Finding[]>;
}

export function objectAt<T extends object>(object: ObjectAt<T>): PlainResource {
  const { path, query, schema, listed, write, findings, values = asAnswered, ...plain } = object;
  return {
    ...plain,
    writable: write && { ...write, path, query, schema, values },
    async read(resource, context): Promise<LiveObject | undefined> {
      const answer =
        (await listed?.(resource, context)) ?? (await context.find(schema, path(resource), query?.(resource)));
      return answer && { values: values(answer, resource), findings: await findings?.(answer, context) };
    },
  };
}

function asAnswered(answer: object): JsonObject {
  return Object.fromEntries(Object.entries(answer));
}

export interface PlainKind {
  noun: string;
  fields: FieldTable;
  plain: PlainResource;
}

interface Normalised {
  fields: Group;
  notCompared: NotCompared[];
  findings: Finding[];
}

/** `stamp` is its service's, where a change to that may change it too. */
export async function comparePlain(
  resource: Resource,
  kind: PlainKind,
  context: ReadContext,
  { siblings, stamp }: { siblings: readonly Resource[]; stamp?: string },
): Promise<ResourceReport> {
  const { key, fault } = resource;
  const { noun, fields, plain } = kind;
  const { mask } = context;
  if (fault) return reportOn(resource, { status: 'unknown', reason: fault });
  const read = (http: Reader): Promise<Normalised | undefined> => readConfirmed(resource, kind, { ...context, http });
  try {
    const live = await (plain.isReadEveryScan
      ? context.once(key, () => read(context.servingHttp))
      : context.inTurn(key, basisOf(resource, stamp), read));
    if (!live) {
      const finding = missingFinding(noun, 'high', `${context.label} no longer has it.`);
      return reportOn(resource, { status: 'missing', findings: [finding] });
    }
    const result =
      plain.compare?.(resource, live.fields, mask, siblings) ?? compareResource(fields, resource, live.fields, mask);
    return reportOn(resource, {
      ...result,
      notCompared: [...(result.notCompared ?? []), ...live.notCompared],
      findings: [...('findings' in result ? (result.findings ?? []) : []), ...live.findings],
    });
  } catch (error) {
    return reportOn(resource, { status: 'unknown', reason: explain(error) });
  }
}

/** An answer without entries is read again while state has some, and otherwise if the last answer had. */
function readConfirmed(resource: Resource, kind: PlainKind, context: ReadContext): Promise<Normalised | undefined> {
  const { noun, fields: table, plain } = kind;
  const { http, answers, mask, cache } = context;
  const find: PlainContext['find'] = async (schema, path, query) =>
    answers.bodyIfFound(await http.get(path, query), schema, `read the ${noun}`);
  const read = async (): Promise<Normalised | undefined> => {
    const live = await plain.read(resource, { ...context, find });
    if (!live) return undefined;
    const fields = maskPaths(normalise(table, live.values, { side: 'live', mask }), resource.secretPaths, mask);
    return { fields, notCompared: live.notCompared ?? [], findings: live.findings ?? [] };
  };
  const hasEntries = (side: Group): boolean =>
    Object.entries(table).some(([name, { type }]) => /map|collection/.test(type) && keysAt(side, name).length > 0);
  const isEmpty = (live: Normalised | undefined): boolean => live !== undefined && !hasEntries(live.fields);
  return hasEntries(resource.fields)
    ? againIf(read, isEmpty)
    : cache.confirmEmpty(resource.key, read, isEmpty, { trustsFirst: true });
}
