// The properties of an ARM object, in state or live, that no row of its table reads.

import { groupBy, unique } from '../../../core/collections.ts';
import { canonicalJson, type JsonObject, own } from '../../../core/value/json.ts';
import { EACH, notLiveIn } from '../../../core/value/not-live.ts';
import type { RawAttribute } from '../../../core/value/unknown-attributes.ts';
import type { Path } from '../../../core/value/value.ts';
import { ARM_OBJECT, NOT_LIVE } from '../kinds/not-live.ts';
import { objectsIn } from './misfits.ts';
import { HERE, isOpen, listOf } from './places.ts';
import { attributesOf } from './read.ts';
import type { Table } from './rows.ts';

/** The attribute that names them, so that no repair makes the object again without them. */
export const UNREAD = 'unread_properties';

/** The attribute that lists what a state sets under an API version beyond Driftline's, and no row reads. */
export const NEWER = 'newer_properties';

/** Their keys are users' own words. */
const MAPS = ['tags', 'identity.userAssignedIdentities'];

/** Leaving a property out changes nothing where it has its default, and no row's default is `Disabled`. */
const STAND_INS = [undefined, 'Disabled'];

/** An action or condition that has no row is named by a field of its own, and no holder reads its parameters. */
const OF_UNMAPPED = /^(actions|conditions)\.parameters\b/;

/** The lists whose elements say in `name` what kind they are. */
const OF_MANY_KINDS = ['actions', 'conditions'];

const isNotLive = notLiveIn(NOT_LIVE, ARM_OBJECT);

/** Where an unread property is set. Only its name is kept, since its value may be a secret. */
export interface Unmodelled {
  /** The block or element that has it, as a path among the fields. */
  holder: Path;
  /** Its dotted path from there. */
  property: string;
}

/** Which elements of a list a property is tried in. */
type Among = (element: unknown) => boolean;

interface Found {
  value: unknown;
  holder: Path;
  inHolder: Path;
}

/** Inside a list, a property's value is the list of its values. */
export function unreadProperties(table: Table, flat: JsonObject): RawAttribute[] {
  return findUnread(table, flat).map(({ path, found }) => {
    const values = found.map(({ value }) => value);
    return { path, value: path.includes(EACH) ? values : values[0] };
  });
}

/** Those that are set, once for each block or element that has one. */
export function unmodelledIn(table: Table, flat: JsonObject): Unmodelled[] {
  return findUnread(table, flat, new Map(holdersIn(table, flat, [])))
    .flatMap(({ found }) => found)
    .filter(({ value }) => !isOff(value))
    .map(({ holder, inHolder }) => ({ holder, property: inHolder.join('.') }))
    .filter(({ property }) => !OF_UNMAPPED.test(property));
}

/** A property is unread if the attributes come out the same whatever it holds. That takes a read for each property. */
function findUnread(table: Table, flat: JsonObject, holders?: Map<unknown, Path>): { path: Path; found: Found[] }[] {
  const read = (arm: unknown): string => canonicalJson(isOpen(arm) && attributesOf(table, arm, 'partial'));
  const whole = read(flat);
  const below = (owner: Found, value: unknown, ...name: Path): Found => {
    const holder = holders?.get(owner.value);
    return { value, holder: holder ?? owner.holder, inHolder: [...(holder ? [] : owner.inHolder), ...name] };
  };
  const within = (owners: readonly Found[], at: Path, among?: Among): ReturnType<typeof findUnread> => {
    const elements = owners.flatMap((owner) => listOf(owner.value).map((element) => below(owner, element)));
    const names = unique(owners.flatMap(({ value }) => (isOpen(value) ? Object.keys(value) : [])));
    const properties = names.flatMap((name) => {
      const path = [...at, name];
      const found = owners
        .flatMap((owner) => (isOpen(owner.value) ? below(owner, own(owner.value, name), name) : []))
        .filter(({ value }) => value != null);
      if (found.length === 0 || isNotLive(path)) return [];
      if (STAND_INS.every((standIn) => read(replaced(flat, path, standIn, among)) === whole)) return [{ path, found }];
      return MAPS.includes(path.join('.')) ? [] : within(found, path, among);
    });
    if (elements.length === 0) return properties;
    if (!holders || !OF_MANY_KINDS.includes(at.at(-1) ?? ''))
      return [...properties, ...within(elements, [...at, EACH], among)];
    // What one kind reads, another may not, so each kind is tried by itself.
    const kinds = groupBy(elements, ({ value }) => String(isOpen(value) && own(value, 'name')));
    const only = (kind: readonly Found[]): Among => {
      const tried = new Set(kind.map(({ value }) => value));
      const skipped = new Set(elements.map(({ value }) => value).filter((value) => !tried.has(value)));
      return (element) => !skipped.has(element);
    };
    return [...properties, ...[...kinds.values()].flatMap((kind) => within(kind, [...at, EACH], only(kind)))];
  };
  return within([{ value: flat, holder: [], inHolder: [] }], []);
}

/** Each object that is read as a block or an element, with its path among the fields. */
function holdersIn(table: Table, arm: JsonObject, at: Path): (readonly [JsonObject, Path])[] {
  return Object.entries(table).flatMap(([name, row]) => {
    if (!('fields' in row)) return [];
    if (row.place === HERE) return holdersIn(row.fields, arm, [...at, name]);
    return objectsIn(row.place.read(arm)).flatMap((object) => {
      const key = row.type === 'block' ? [] : [String(row.key(attributesOf(row.fields, object, 'whole')))];
      const holder = [...at, name, ...key];
      return [[object, holder] as const, ...holdersIn(row.fields, object, holder)];
    });
  });
}

function isOff(value: unknown): boolean {
  if (Array.isArray(value) || isOpen(value)) return Object.values(value).every(isOff);
  return value == null || value === '' || value === false || value === 'Disabled';
}

/** The dotted path of each plain value or list in it. */
export function leavesOf({ path, value }: RawAttribute): string[] {
  if (!isOpen(value)) return [path.join('.')];
  return Object.entries(value).flatMap(([name, inner]) => leavesOf({ path: [...path, name], value: inner }));
}

function replaced(arm: unknown, [step, ...rest]: Path, standIn: unknown, among: Among = () => true): unknown {
  if (step === undefined) return standIn;
  if (Array.isArray(arm))
    return step === EACH
      ? arm.map((element) => (among(element) ? replaced(element, rest, standIn, among) : element))
      : arm;
  return isOpen(arm) && Object.hasOwn(arm, step) ? { ...arm, [step]: replaced(arm[step], rest, standIn, among) } : arm;
}
