// Terraform marks what is sensitive in an azapi body by ARM's names, and the fields go by azurerm's.
import { groupBy } from '../../../core/collections.ts';
import type { Mark } from '../../../core/secrets/mask.ts';
import type { Field, FieldTable } from '../../../core/value/fields.ts';
import { type JsonObject, own } from '../../../core/value/json.ts';
import { Sealed } from '../../../core/value/resource.ts';
import type { Recognised } from '../../provider.ts';
import { isOpen, listOf } from '../fields/places.ts';

const MARKED = new Sealed('It is sensitive.');

/** Seals what is marked, has the body read as usual, and sees in which attributes the seals come out. */
export function attributeMarks(
  { table, attributes }: Recognised,
  body: JsonObject,
  marks: readonly Mark[],
  read: (body: JsonObject) => JsonObject | undefined,
): Mark[] {
  const probe = sealed(body, marks);
  const isWhole = !isOpen(probe) || probe.properties === MARKED;
  return marksIn(table, attributes, isWhole ? MARKED : read(probe));
}

function sealed(value: unknown, marks: readonly Mark[]): unknown {
  if (marks.length === 0) return value;
  if (marks.some((mark) => mark.length === 0)) return MARKED;
  const byStep = groupBy(marks, ([step]) => String(step));
  const inside = (step: string | number): Mark[] => (byStep.get(String(step)) ?? []).map((mark) => mark.slice(1));
  if (Array.isArray(value)) return value.map((item, index) => sealed(item, inside(index)));
  if (!isOpen(value)) return value;
  // A name says what its element is, and is a key, which is never masked.
  const entries = Object.entries(value).map(([key, item]) => [key, key === 'name' ? item : sealed(item, inside(key))]);
  return Object.fromEntries(entries);
}

/** Where a whole block is marked, its text is taken for the secret, so that a changed weight or switch still shows. */
function marksIn(table: FieldTable, attributes: unknown, probe: unknown): Mark[] {
  if (!isOpen(attributes)) return [];
  return Object.entries(table).flatMap(([name, field]) => {
    const value = own(attributes, name);
    if (value == null || field.uncompared) return [];
    const found = isOpen(probe) ? own(probe, name) : probe === MARKED && mayHoldText(field) && MARKED;
    return marksInField(field, value, found).map((mark) => [name, ...mark]);
  });
}

function marksInField(field: Field, value: unknown, probe: unknown): Mark[] {
  if ('fields' in field)
    return listOf(value).flatMap((element, index) =>
      marksIn(field.fields, element, probe === MARKED ? probe : listOf(probe)[index]).map((mark) => [index, ...mark]),
    );
  if (isOpen(probe)) return Object.keys(probe).flatMap((key) => (own(probe, key) === MARKED ? [[key]] : []));
  return probe === MARKED || listOf(probe).includes(MARKED) ? [[]] : [];
}

function mayHoldText(field: Field): boolean {
  return field.type !== 'int' && field.type !== 'bool' && !('refersTo' in field);
}
