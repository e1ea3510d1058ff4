// Where a field lives in an ARM object, and how its value is spelled there. Each place can be read and written.
import { isObject, type JsonObject, own } from '../../../core/value/json.ts';
import { Sealed } from '../../../core/value/resource.ts';
import { isSameText } from '../ids.ts';

export interface Place {
  /** Undefined when the object does not mention it, which an azapi body need not. */
  read(arm: JsonObject): unknown;
  /** A copy of `arm` in which nothing else has changed. */
  write(arm: JsonObject, value: unknown): JsonObject;
  /** The dotted paths of the properties that hold it. */
  paths: readonly string[];
  /** False where `read` would have to guess. */
  fits?(arm: JsonObject): boolean;
}

export interface Codec {
  decode(arm: unknown): unknown;
  encode(value: unknown, earlier: unknown): unknown;
  /** False for a value that `decode` would misread. */
  fits?(arm: unknown): boolean;
}

const PLAIN: Codec = { decode: (arm) => arm, encode: (value) => (value === '' ? null : value) };

export const SWITCH: Codec = {
  decode: (arm) => isSameText(arm, 'Enabled'),
  encode: (value) => (value ? 'Enabled' : 'Disabled'),
  fits: (arm) => typeof arm === 'string' && /^(en|dis)abled$/i.test(arm),
};

export const CSV: Codec = {
  decode: (arm) => String(arm).split(/\s*,\s*/),
  encode: (value) => listOf(value).join(',') || null,
  fits: (arm) => typeof arm === 'string',
};

export const ZERO_IS_NULL: Codec = { decode: (arm) => arm, encode: (value) => value || null };

export const REFERENCE: Codec = { decode: idIn, encode: (id) => (id ? { id } : null), fits: isReference };

/** ARM has answered with null and id-less entries, which refer to nothing. */
export const REFERENCES: Codec = {
  decode: (arm) => (Array.isArray(arm) ? arm.map(idIn).filter(Boolean) : arm),
  encode: (ids, earlier) => listOf(ids).map((id) => listOf(earlier).find((entry) => idIn(entry) === id) ?? { id }),
  fits: (arm) => Array.isArray(arm) && arm.every((entry) => typeof entry === 'number' || isReference(entry)),
};

/** For a block whose fields ARM keeps beside those of its owner. */
export const HERE: Place = { paths: [], read: (arm) => arm, write: (arm, value) => (isOpen(value) ? value : arm) };

/** `dotted` is a path such as `compressionSettings.isCompressionEnabled`. */
export function at(dotted: string, codec: Codec = PLAIN): Place {
  const path = dotted.split('.');
  return {
    paths: [dotted],
    fits: (arm) => {
      const [found, ...holders] = path.map((_, depth) => dig(arm, path.slice(0, path.length - depth)));
      return holders.every((one) => one == null || isOpen(one)) && (found == null || (codec.fits?.(found) ?? true));
    },
    read: (arm) => {
      const found = dig(arm, path);
      return found == null || found instanceof Sealed ? found : codec.decode(found);
    },
    write: (arm, value) => bury(arm, path, codec.encode(value, dig(arm, path))),
  };
}

/** A list that is left out when it is empty, since ARM may take an empty one for "no change". */
export function absentWhenEmpty(property: string, codec: Codec): Place {
  const place = at(property, codec);
  return {
    ...place,
    write: (arm, value) => {
      const { [property]: _, ...others } = arm;
      return listOf(value).length > 0 ? place.write(arm, value) : others;
    },
  };
}

/** The parameters of a rule's actions or conditions of one kind. Those of other kinds keep their places. */
export function ofKind(list: 'actions' | 'conditions', name: string, typeName: string): Place {
  const isOurs = (item: unknown): item is JsonObject => isOpen(item) && isSameText(item.name, name);
  return at(list, {
    decode: (arm) =>
      listOf(arm).find((item) => item instanceof Sealed) ??
      listOf(arm)
        .filter(isOurs)
        .map(({ parameters }) => parameters),
    encode: (value, earlier) => {
      const waiting = listOf(value)
        .filter(isOpen)
        .map((parameters) => ({ name, parameters: { typeName, ...parameters } }));
      const kept = listOf(earlier).flatMap((item): unknown[] => (isOurs(item) ? waiting.splice(0, 1) : [item]));
      return [...kept, ...waiting];
    },
    fits: (arm) =>
      isListOfObjects(arm) &&
      arm.every((item) => typeof item.name === 'string' && (!isSameText(item.name, name) || isOpen(item.parameters))),
  });
}

/** A list that holds one element at most, as that element. `settle` has the last word on what is written. */
export function sole(place: Place, settle = (element: JsonObject): JsonObject => element): Place {
  return {
    ...place,
    read: (arm) => {
      const found = place.read(arm);
      return Array.isArray(found) ? (found[0] ?? null) : found;
    },
    write: (arm, value) => place.write(arm, isOpen(value) ? [settle(value)] : []),
  };
}

/** An object that can be looked into. */
export function isOpen(value: unknown): value is JsonObject {
  return isObject(value) && !(value instanceof Sealed);
}

export function isListOfObjects(value: unknown): value is JsonObject[] {
  return Array.isArray(value) && value.every(isOpen);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function dig(value: unknown, [key, ...rest]: readonly string[]): unknown {
  return key !== undefined && isOpen(value) ? dig(own(value, key), rest) : value;
}

function bury(arm: unknown, [key = '', ...rest]: readonly string[], value: unknown): JsonObject {
  const object = isOpen(arm) ? arm : {};
  return { ...object, [key]: rest.length === 0 ? value : bury(own(object, key), rest, value) };
}

function isReference(arm: unknown): boolean {
  return arm === null || (isOpen(arm) && typeof (arm.id ?? '') === 'string');
}

function idIn(reference: unknown): unknown {
  const id = isObject(reference) ? dig(reference, ['id']) : null;
  return typeof id === 'string' || id instanceof Sealed ? id : null;
}
