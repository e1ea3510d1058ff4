// A rule tree in normal form, as the API takes it. Every rule and element keeps its place.
import { canonicalJson, type JsonObject, parseJson } from '../../../core/value/json.ts';
import { type Group, isGroup, isSet, type Value } from '../../../core/value/value.ts';
import { type Node, type RuleNode, ruleNode } from './nodes.ts';
import type { RawElement, RawRule } from './raw.ts';
import { isCosmetic } from './read.ts';

const FLAGS = ['locked', 'criteriaLocked'];

/** The normal form spells a list as JSON text. These options hold free text, which may only look like one. */
const FREE_TEXT = /^(body|value)$|Value$/;

/** A value that is still masked stays so, and must not be sent. */
export function writeTree(tree: Group): RawRule {
  return writeRule(ruleNode(tree));
}

function writeRule({ fields, criteria, behaviors, variables, children }: RuleNode): RawRule {
  const { name, criteriaMustSatisfy, is_secure } = fields.entries;
  return {
    name: String(name),
    criteriaMustSatisfy,
    ...metadataOf(fields),
    ...(is_secure === true && { options: { is_secure } }),
    ...(variables.length > 0 && { variables: variables.map(writeVariable) }),
    criteria: criteria.map(writeElement),
    behaviors: behaviors.map(writeElement),
    children: children.map(writeRule),
  };
}

function writeVariable({ name, fields }: Node): RawElement {
  const { value, hidden, sensitive } = fields.entries;
  return { name, value, hidden, sensitive, description: '', ...metadataOf(fields) };
}

function writeElement({ name, fields }: Node): RawElement {
  return { name, options: writeOptions(fields), ...metadataOf(fields) };
}

function metadataOf({ entries }: Group): JsonObject {
  const metadata = Object.entries(entries).filter(([key]) => isCosmetic(key));
  return Object.fromEntries(
    metadata.map(([key, value]) => [key.slice(1, -1), FLAGS.includes(key.slice(1, -1)) ? true : value]),
  );
}

function writeOptions({ entries }: Group): JsonObject {
  const options = Object.entries(entries).filter(([key]) => !isCosmetic(key));
  return Object.fromEntries(options.map(([key, value]) => [key, writeOption(key, value)]));
}

function writeOption(key: string, value: Value): unknown {
  if (isGroup(value)) return writeOptions(value);
  if (isSet(value)) return value.members;
  return typeof value === 'string' && !FREE_TEXT.test(key) ? (listIn(value) ?? value) : value;
}

function listIn(text: string): unknown[] | undefined {
  const parsed = text.startsWith('[') && parseJson(text);
  return Array.isArray(parsed) && canonicalJson(parsed) === text ? parsed : undefined;
}
