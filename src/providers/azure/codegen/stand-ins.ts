import { literal } from '../../../core/codegen/members.ts';
import type { Expression } from '../../../core/codegen/syntax.ts';
import type { Field, FieldTable } from '../../../core/value/fields.ts';
import { contentHash, own } from '../../../core/value/json.ts';
import { type Group, group, isGroup, isSet, type Path, type Value } from '../../../core/value/value.ts';

/** Carries secrets through the writer of ARM bodies, which refuses masked values, as tokens that become variables. */
export class StandIns {
  readonly #variables = new Map<string, Expression>();

  replace(fields: Group, table: FieldTable, at: Path = []): Group {
    return group(
      Object.entries(fields.entries).map(([name, value]) => [
        name,
        this.#value(value, own(table, name), [...at, name]),
      ]),
    );
  }

  /** The variable for a part of a body that is a token, or a list of just that. */
  readonly variableFor = (part: unknown): Expression | undefined => {
    const text: unknown = Array.isArray(part) && part.length === 1 ? part[0] : part;
    // A reference has been made into an id that ends with it.
    return typeof text === 'string' ? this.#variables.get(text.split('/').at(-1) ?? '') : undefined;
  };

  #value(value: Value, field: Field | undefined, path: Path): Value {
    if (typeof value !== 'object' || isSet(value)) return value;
    if (isGroup(value)) {
      if (field?.type !== 'collection') return this.replace(value, field?.type === 'block' ? field.fields : {}, path);
      const element = { type: 'block', fields: field.fields } as const;
      return this.replace(value, Object.fromEntries(Object.keys(value.entries).map((key) => [key, element])), path);
    }
    const token = contentHash([value, path]);
    this.#variables.set(token, literal(value, path, field));
    return field?.type === 'set' ? { kind: 'set', members: [token] } : token;
  }
}
