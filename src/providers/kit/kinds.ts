// A CDN's table of resource kinds, and what follows from it: which instances are its own, and of which service.

import type { Scope, Served } from '../../core/belonging/ties.ts';
import { groupBy } from '../../core/collections.ts';
import type { Unmanaged } from '../../core/diff/report.ts';
import type { Severity } from '../../core/diff/severity.ts';
import type { Mark } from '../../core/secrets/mask.ts';
import type { FieldTable } from '../../core/value/fields.ts';
import type { JsonObject } from '../../core/value/json.ts';
import type { NotLive } from '../../core/value/not-live.ts';
import type { Instance, Resource } from '../../core/value/resource.ts';
import type { Importable, Provider, Recognised } from '../provider.ts';
import type { PlainResource } from './read/plain.ts';

export interface ResourceKind {
  /** What people call one, as in the middle of a sentence. */
  noun: string;
  /** Its Terraform types, each with the Pulumi tokens that are bridged from it. The current name is first. */
  types: Readonly<Record<string, readonly string[]>>;
  fields: FieldTable;
  /** The kind that its resources have, where several rows share one. Default: the row's name. */
  kind?: string;
  /** Default: the attribute `id`. An attribute that is not set reads as empty. */
  id?(attribute: (name: string) => string): string;
  /** The id of the service that it belongs to. With none, it gets a row of its own in the fleet. */
  service?(resource: Resource, userOf: (name?: string) => string | undefined): string | undefined;
  /** The ids or names of what its service uses. `userOf` finds the first service that uses one. */
  uses?(resource: Resource): string[];
  /** For a resource that services share: those that it protects or feeds. Undefined leaves that to its owner. */
  serves?(resource: Resource): Served | undefined;
  /** The ids of the shared resources that it relies on, such as a store that it links. */
  reliesOn?(resource: Resource): string[];
  /** The shared resources that rely on it without naming it, such as the workspaces of an account's rule. */
  appliesTo?(resource: Resource): Scope;
  /** Services share it. That goes without saying for a family's kinds, and for a plain one that stands alone. */
  isShared?: boolean;
  /** The types and tokens of a resource that has its id and its name, where it has no name itself. */
  namedBy?: readonly string[];
  /** It comes before the other resources of its service, and so stands for it. */
  isFirst?: boolean;
  /** Its attributes that are no live values. Any other that `fields` lacks is listed as not compared. */
  notLive?: readonly Omit<NotLive, 'types'>[];
  /** It is one object with no versions, which the kit reads, caches and compares. */
  plain?: PlainResource;
  /** For attributes that are not laid out as `fields` are. Undefined disowns the instance. */
  fromState?(attributes: JsonObject, marks: readonly Mark[]): Partial<Recognised> | undefined;
  /** Where the table depends on the resource, as on the provider release that wrote it. */
  fieldsOf?(resource: Resource): FieldTable | undefined;
  /** The table that Pulumi's names derive from, where that is not `fields`. */
  pulumiFields?: FieldTable;
  /** What destroying one does. Default: a high hazard if it is `plain`, and otherwise the plan is not cleared. */
  deletion?: Deletion;
  /**
   * The id by which an unmanaged object is imported, or undefined if it is of another kind. `neighbours` are the
   * managed resources nearest to it. Default: the id of an object whose `kind` names this row.
   */
  importId?(object: Unmanaged, neighbours: readonly Resource[]): string | undefined;
  /** Default: the first of `types`. */
  importToken?(neighbours: readonly Resource[]): string | undefined;
}

/** The hazard that the kit raises, the CDN's own rules that raise one, or why it does no harm. */
export type Deletion =
  { severity: Severity; effect: string } | { rules: readonly [string, ...string[]] } | { harmless: string };

export type KindTable = Readonly<Record<string, ResourceKind>>;

export interface Kinds extends Pick<Provider, 'recognise' | 'bridged' | 'notLive' | 'group' | 'tableOf' | 'importOf'> {
  table: KindTable;
  /** These and further rows, whose names must be new. */
  with(more: KindTable): Kinds;
  of(resource: Pick<Resource, 'kind' | 'type'>): ResourceKind | undefined;
}

interface Shared extends Partial<Pick<Provider, 'recognise' | 'bridged'>> {
  /** What holds for the types of several rows. */
  notLive?: readonly NotLive[];
}

/** `recognise` and `bridged` are for types that can hold an object of any kind, and so belong to no row. */
export function defineKinds(table: KindTable, shared: Shared = {}): Kinds {
  const rows = Object.entries(table).map(([name, row]) => ({ ...row, kind: row.kind ?? name }));
  const types = rows.flatMap((row) => Object.entries(row.types).map(([type, tokens]) => ({ type, tokens, row })));
  const byType = new Map(types.map(({ type, row }) => [type, row]));
  const byToken = new Map(types.flatMap((one) => one.tokens.map((token) => [token, one])));
  const byKind = new Map(rows.toReversed().map((row) => [row.kind, row]));
  const of: Kinds['of'] = ({ kind, type }) => byType.get(type) ?? byToken.get(type)?.row ?? byKind.get(kind);

  return {
    table,
    of,
    with(more): Kinds {
      const taken = Object.keys(more).find((name) => byKind.has(name) || Object.hasOwn(table, name));
      if (taken) throw new Error(`Two kinds are called ${taken}`);
      return defineKinds({ ...table, ...more }, shared);
    },
    notLive: [
      ...(shared.notLive ?? []),
      ...rows.flatMap((row) => (row.notLive ?? []).map((one) => ({ ...one, types: Object.keys(row.types) }))),
    ],
    recognise(instance): Recognised | undefined {
      const row = byType.get(instance.type);
      return row ? recognised(row, instance) : shared.recognise?.(instance);
    },
    bridged(token): ReturnType<Kinds['bridged']> {
      const known = byToken.get(token);
      return known ? { type: known.type, table: known.row.pulumiFields ?? known.row.fields } : shared.bridged?.(token);
    },
    tableOf(resource): FieldTable | undefined {
      const row = of(resource);
      return row?.fieldsOf ? row.fieldsOf(resource) : row?.fields;
    },
    group: (resources) => groupByService(resources, of),
    importOf: (object, neighbours) => importOf(table, object, neighbours),
  };
}

function recognised(row: ResourceKind & { kind: string }, { attributes, marks }: Instance): Recognised | undefined {
  const attribute = (name: string): string => (typeof attributes[name] === 'string' ? attributes[name] : '');
  const laidOut = row.fromState ? row.fromState(attributes, marks) : {};
  const id = row.id ? row.id(attribute) : attribute('id');
  return laidOut && { kind: row.kind, namedBy: row.namedBy, table: row.fields, id, attributes, ...laidOut };
}

function importOf(table: KindTable, object: Unmanaged, neighbours: readonly Resource[]): Importable | undefined {
  for (const [name, row] of Object.entries(table)) {
    const id = row.importId ? row.importId(object, neighbours) : name === object.kind && (object.fullId ?? object.id);
    const [type, tokens] = Object.entries(row.types)[0] ?? [];
    if (id && type) return { type, token: row.importToken?.(neighbours) ?? tokens?.[0], id };
  }
  return undefined;
}

function groupByService(resources: readonly Resource[], kindOf: Kinds['of']): Map<string, Resource[]> {
  const users = new Map<string | undefined, string>();
  const serviceOf = (resource: Resource): string =>
    kindOf(resource)?.service?.(resource, (name) => users.get(name)) || resource.id || resource.address;
  for (const resource of resources)
    for (const name of kindOf(resource)?.uses?.(resource) ?? [])
      if (name && !users.has(name)) users.set(name, serviceOf(resource));
  const rank = (resource: Resource): number => Number(!kindOf(resource)?.isFirst);
  return groupBy(
    resources.toSorted((a, b) => rank(a) - rank(b)),
    serviceOf,
  );
}

/** The token that Pulumi's bridge gives the resource `name` in a module such as `fastly:index`. */
export function pulumiToken(module: string, name: string): string {
  return `${module}/${name.charAt(0).toLowerCase()}${name.slice(1)}:${name}`;
}
