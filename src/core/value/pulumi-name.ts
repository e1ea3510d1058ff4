import { camelCase } from '../text/words.ts';
import type { Field } from './fields.ts';

/** What a bridged Pulumi provider calls a Terraform attribute. */
export function pulumiName(name: string, field: Field): string {
  // A set with a separator is, or may be, one string in Terraform.
  const isList = field.type === 'collection' || (field.type === 'set' && !field.separator);
  return field.pulumi ?? camelCase(isList ? plural(name) : name);
}

function plural(name: string): string {
  if (name.endsWith('sis')) return `${name.slice(0, -2)}es`;
  if (/(ss|sh|ch|x)$/.test(name)) return `${name}es`;
  if (/[^aeiou]y$/.test(name)) return `${name.slice(0, -1)}ies`;
  return name.endsWith('s') ? name : `${name}s`;
}
