import { type Mark, unionOfPaths } from '../../core/secrets/mask.ts';
import type { Field, FieldTable } from '../../core/value/fields.ts';
import type { JsonObject } from '../../core/value/json.ts';
import type { Ignore } from '../../core/value/resource.ts';
import { isWithin, type Path } from '../../core/value/value.ts';
import type { StateInstance } from '../document.ts';
import { toAttributes } from './names.ts';
import { type Located, locate, parsePropertyPath } from './property-path.ts';
import type { Vault } from './vault.ts';

export interface Unbridged {
  attributes: JsonObject;
  secretPaths: Path[];
  ignores: Ignore[];
}

interface Side {
  attributes: JsonObject;
  secrets: Located[];
}

const IGNORED = 'The Pulumi program lists it in ignoreChanges.';

/** A bridged resource in the terms of the Terraform provider behind it. Its outputs are its state. */
export async function unbridge(
  { attributes, pulumi }: StateInstance,
  table: FieldTable,
  vault: Vault,
): Promise<Unbridged> {
  const outputs = await readSide(attributes, table, vault);
  const inputs = await readSide(pulumi?.inputs ?? {}, table, vault);
  const ignored = (pulumi?.ignoreChanges ?? []).flatMap((text) => {
    const steps = parsePropertyPath(text);
    if (!steps) return [];
    // An index counts in the program's order, which a set's outputs do not keep.
    const declared = locate(table, inputs.attributes, steps);
    return (declared.length > 0 ? declared : locate(table, outputs.attributes, steps)).map(({ path }) => path);
  });
  return {
    attributes: outputs.attributes,
    secretPaths: secretLeaves([...outputs.secrets, ...inputs.secrets]),
    ignores: unionOfPaths(ignored, []).map((path) => ({ path, reason: IGNORED })),
  };
}

async function readSide(raw: JsonObject, table: FieldTable, vault: Vault): Promise<Side> {
  const { properties, secrets } = await vault.open(raw);
  const attributes = toAttributes(table, properties);
  return { attributes, secrets: secrets.flatMap((mark) => locateSecret(table, attributes, mark)) };
}

/** A secret that is inside a field, such as a member of a set, makes all of that field secret. */
function locateSecret(table: FieldTable, attributes: JsonObject, mark: Mark): Located[] {
  const isWholeValue = ({ field }: Located): boolean => !('fields' in field) && field.type !== 'map';
  const around = mark.map((_, length) => locate(table, attributes, mark.slice(0, length)).filter(isWholeValue));
  return around.find((places) => places.length > 0) ?? locate(table, attributes, mark);
}

/**
 * One secret in a list makes Pulumi hide the whole list, and masking all of it would hide every change in it.
 * So a secret block is masked only where its secret is: at a leaf that the stack or the field table points to.
 * When neither does, any of its text may be the secret.
 */
function secretLeaves(secrets: readonly Located[]): Path[] {
  const leaves = secrets.filter(({ field }) => !('fields' in field)).map(({ path }) => path);
  const unexplained = secrets
    .filter(
      ({ path, field }) => 'fields' in field && !hasSecretField(field) && !leaves.some((leaf) => isWithin(leaf, path)),
    )
    .flatMap(({ path, field, isElement }) => textPaths(field, path, isElement));
  return unionOfPaths(leaves, unexplained);
}

function hasSecretField(field: Field): boolean {
  return 'fields' in field
    ? Object.values(field.fields).some(hasSecretField)
    : 'secret' in field && field.secret === true;
}

function textPaths(field: Field, at: Path, isElement = false): Path[] {
  if (!('fields' in field)) return field.type === 'string' || field.type === 'map' ? [at] : [];
  const element = field.type === 'collection' && !isElement ? [...at, '*'] : at;
  return Object.entries(field.fields).flatMap(([name, inner]) => textPaths(inner, [...element, name]));
}
