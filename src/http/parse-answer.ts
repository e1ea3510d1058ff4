// Says where an answer departs from what Driftline relies on. It names fields and types, and never a value.
import { z } from 'zod';
import { unique } from '../core/collections.ts';
import { Failure } from '../core/failure.ts';
import { isObject, own } from '../core/value/json.ts';
import type { LoggedAnswer } from './call-log.ts';

/** The CDN answered, in a shape that Driftline cannot use. Catch it to leave only that part unknown. */
export class NotUnderstood extends Failure {}

const KINDS: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
  null: 'null',
  undefined: 'missing',
};

/** The body of a successful answer. `what` completes "Asked to …". */
export function parseAnswer<T>(cdn: string, answer: LoggedAnswer, schema: z.ZodType<T>, what: string): T {
  const { success, data, error } = schema.safeParse(answer.body, { reportInput: true });
  answer.logged?.schemas.push(schema);
  if (success) return data;
  const call = answer.call ? ` (${answer.call})` : '';
  const lead = `Asked to ${what}${call}, ${cdn} gave an answer that Driftline does not understand`;
  const [issue] = error.issues;
  if (answer.body === undefined || !issue)
    throw new NotUnderstood(`${lead}: it is not JSON. Check the API's address, and any proxy on the way.`);
  const misfit = describeIssue(issue, fieldNamesIn(schema));
  if (answer.logged) answer.logged.misfit = misfit;
  throw new NotUnderstood(
    `${lead}: ${misfit}. Please report it, with the file from \`driftline doctor --support-file\`.`,
  );
}

function describeIssue(issue: z.core.$ZodIssue, fieldNames: ReadonlySet<string>): string {
  // Any other key is a map's, and so a user's own word.
  const steps = issue.path.map((key) =>
    typeof key === 'number' ? `[${key}]` : `.${fieldNames.has(String(key)) ? String(key) : '*'}`,
  );
  const field = steps.join('').replace(/^\./, '') || 'the body';
  const expected = expectedBy(issue);
  const found = own(KINDS, kindOf(issue.input));
  if (expected.length === 0) return `${field} is ${issue.input === undefined ? 'missing' : 'not of the expected form'}`;
  const wanted = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(expected);
  return found && !expected.includes(found)
    ? `${field} is ${found}, where ${wanted} was expected`
    : `${field} is not ${wanted} of the expected form`;
}

function expectedBy(issue: z.core.$ZodIssue): string[] {
  switch (issue.code) {
    case 'invalid_type':
      return [own(KINDS, issue.expected) ?? issue.expected];
    case 'invalid_value':
      return issue.values.map(String);
    case 'invalid_union':
      return unique(issue.errors.flat().flatMap((one) => (one.path.length === 0 ? expectedBy(one) : ['an object'])));
    default:
      return [];
  }
}

function kindOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** The keys of every object schema within a schema. */
export function fieldNamesIn(root: z.ZodType): Set<string> {
  const names = new Set<string>();
  const schemas = new Set<z.ZodType>([root]);
  for (const schema of schemas) {
    if (schema instanceof z.ZodObject) for (const name of Object.keys(schema.shape)) names.add(name);
    const parts = schema instanceof z.ZodLazy ? [schema._zod.innerType] : Object.values(schema.def).flat();
    for (const part of parts.flatMap((one) =>
      isObject(one) && !(one instanceof z.ZodType) ? Object.values(one) : one,
    ))
      if (part instanceof z.ZodType) schemas.add(part);
  }
  return names;
}
