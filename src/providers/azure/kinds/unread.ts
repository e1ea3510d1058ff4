// The properties of an ARM object in state that no row of its table reads.
import { unique } from '../../../core/collections.ts';
import { canonicalJson, type JsonObject, own } from '../../../core/value/json.ts';
import { EACH, notLiveIn } from '../../../core/value/not-live.ts';
import type { RawAttribute } from '../../../core/value/unknown-attributes.ts';
import type { Path } from '../../../core/value/value.ts';
import { isOpen, listOf } from '../fields/places.ts';
import { attributesOf } from '../fields/read.ts';
import type { Table } from '../fields/rows.ts';
import { ARM_OBJECT, NOT_LIVE } from './not-live.ts';

/** The attribute that names them, so that no repair makes the object again without them. */
export const UNREAD = 'unread_properties';

/** The attribute that lists what a state sets under an API version beyond Driftline's, and no row reads. */
export const NEWER = 'newer_properties';

/** Their keys are users' own words. */
const MAPS = ['tags', 'identity.userAssignedIdentities'];

/** Leaving a property out changes nothing where it has its default, and no row's default is `Disabled`. */
const STAND_INS = [undefined, 'Disabled'];

const isNotLive = notLiveIn(NOT_LIVE, ARM_OBJECT);

/** A property is unread if the attributes come out the same whatever it holds. Inside a list, its value is a list. */
export function unreadProperties(table: Table, flat: JsonObject): RawAttribute[] {
  const read = (arm: unknown): string => canonicalJson(isOpen(arm) && attributesOf(table, arm, 'partial'));
  const whole = read(flat);
  const within = (owners: readonly unknown[], at: Path): RawAttribute[] => {
    const objects = owners.filter(isOpen);
    const elements = owners.flatMap(listOf);
    const properties = unique(objects.flatMap(Object.keys)).flatMap((name) => {
      const path = [...at, name];
      const values = objects.map((object) => own(object, name)).filter((value) => value != null);
      if (values.length === 0 || isNotLive(path)) return [];
      if (STAND_INS.every((standIn) => read(replaced(flat, path, standIn)) === whole))
        return [{ path, value: at.includes(EACH) ? values : values[0] }];
      return MAPS.includes(path.join('.')) ? [] : within(values, path);
    });
    return elements.length > 0 ? [...properties, ...within(elements, [...at, EACH])] : properties;
  };
  return within([flat], []);
}

/** The dotted path of each plain value or list in it. */
export function leavesOf({ path, value }: RawAttribute): string[] {
  if (!isOpen(value)) return [path.join('.')];
  return Object.entries(value).flatMap(([name, inner]) => leavesOf({ path: [...path, name], value: inner }));
}

function replaced(arm: unknown, [step, ...rest]: Path, standIn: unknown): unknown {
  if (step === undefined) return standIn;
  if (Array.isArray(arm)) return step === EACH ? arm.map((element) => replaced(element, rest, standIn)) : arm;
  return isOpen(arm) && Object.hasOwn(arm, step) ? { ...arm, [step]: replaced(arm[step], rest, standIn) } : arm;
}
