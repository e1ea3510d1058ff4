import { badRequest } from '../errors.ts';

export interface CannedResponse {
  readonly status: number;
  readonly content: string;
  readonly content_type: string;
}

export type Value = string | number | boolean | null | readonly string[] | CannedResponse;
export type Values = Readonly<Record<string, Value>>;

/** What a caller sent: form strings, JSON, or the console's typed values. */
export type Input = Readonly<Record<string, unknown>>;

export interface Field<T extends Value = Value> {
  readonly type: 'text' | 'int' | 'bool' | 'list' | 'response';
  /** What Fastly stores when the field is not sent. */
  readonly fallback: T | null;
  /** Answered as a string: "10", "0", "1". */
  readonly quoted?: true;
  readonly required?: true;
  /** Set on creation; an update ignores it. */
  readonly fixed?: true;
  readonly choices?: readonly string[];
  /** Holds the name of another object in the same version. */
  readonly refersTo?: 'condition' | 'healthcheck' | 'dictionary' | 'response_object';
}

export type Fields = Readonly<Record<string, Field>>;

/** The typed form of an input for a table of fields. */
export type InputOf<F> = { readonly [K in keyof F]?: F[K] extends Field<infer T> ? T | null : never };

export const text = (fallback: string | null = null): Field<string> => ({ type: 'text', fallback });
export const int = (fallback: number | null = null): Field<number> => ({ type: 'int', fallback });
export const bool = (fallback: boolean | null = null): Field<boolean> => ({ type: 'bool', fallback });
export const list = (): Field<readonly string[]> => ({ type: 'list', fallback: [] });
export const cannedResponse = (): Field<CannedResponse> => ({ type: 'response', fallback: null });
export const oneOf = (...choices: string[]): Field<string> => ({ ...text(), choices });
export const nameOf = (refersTo: Field['refersTo'], fallback: '' | null): Field<string> => ({
  ...text(fallback),
  refersTo,
});

export const quoted = <T extends Value>(field: Field<T>): Field<T> => ({ ...field, quoted: true });
export const required = <T extends Value>(field: Field<T>): Field<T> => ({ ...field, required: true });
export const fixed = <T extends Value>(field: Field<T>): Field<T> => ({ ...field, fixed: true });

/** Lays an input over the current values, or over the defaults. Unknown keys are ignored, as Fastly ignores them. */
export function applyInput(fields: Fields, input: Input, current?: Values): Values {
  const values: Record<string, Value> = {};
  for (const [key, field] of Object.entries(fields)) {
    const kept = current ? (current[key] ?? null) : field.fallback;
    const isIgnored = input[key] === undefined || (current && field.fixed);
    const value = isIgnored ? kept : parse(key, field, input[key]);
    if (field.required && (value === null || value === '')) throw badRequest(`'${key}' is required`);
    values[key] = value;
  }
  return values;
}

/** Values in the JSON types that Fastly answers with. */
export function toWire(fields: Fields, values: Values): Values {
  const wire = { ...values };
  for (const [key, value] of Object.entries(values)) {
    if (fields[key]?.quoted && value !== null) wire[key] = String(Number(value));
  }
  return wire;
}

function parse(key: string, field: Field, raw: unknown): Value {
  if (raw === null || raw === '') return field.type === 'text' && field.fallback !== null ? '' : field.fallback;
  const value = PARSERS[field.type](raw);
  if (value === undefined || field.choices?.includes(String(value)) === false) {
    throw badRequest(`Invalid value for '${key}'`);
  }
  return value;
}

const BOOLEANS = new Map([
  ['1', true],
  ['true', true],
  ['0', false],
  ['false', false],
]);

const PARSERS: Record<Field['type'], (raw: unknown) => Value | undefined> = {
  text: (raw) => (typeof raw === 'object' ? undefined : String(raw)),
  int: (raw) => (/^\d+$/.test(String(raw)) ? Number(raw) : undefined),
  bool: (raw) => BOOLEANS.get(String(raw)),
  list: parseList,
  response: parseCannedResponse,
};

/** A form carries a list either as repeated `key[]` values or as one value holding a JSON array. */
function parseList(raw: unknown): string[] | undefined {
  try {
    const items: unknown = typeof raw === 'string' ? JSON.parse(raw) : raw;
    return Array.isArray(items) ? items.map(String) : undefined;
  } catch {
    return undefined;
  }
}

function parseCannedResponse(raw: unknown): CannedResponse | undefined {
  if (!isInput(raw) || !/^\d{3}$/.test(String(raw.status))) return undefined;
  return {
    status: Number(raw.status),
    content: String(raw.content ?? ''),
    content_type: String(raw.content_type ?? ''),
  };
}

export function isInput(value: unknown): value is Input {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
