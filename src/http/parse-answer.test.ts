import { expect, test } from 'vitest';
import { z } from 'zod';
import { NotUnderstood, parseAnswer } from './parse-answer.ts';

const Rule = z.object({
  name: z.string(),
  get children() {
    return z.array(Rule).optional();
  },
});
const Thing = z
  .object({
    id: z.union([z.string(), z.number()]),
    size: z.number().int().nullish(),
    network: z.enum(['STAGING', 'PRODUCTION']).optional(),
    items: z.record(z.string(), z.object({ ttl: z.number() })).optional(),
    rule: z.preprocess((raw) => raw, Rule).optional(),
    one: z
      .array(z.string())
      .refine(({ length }) => length === 1)
      .optional(),
  })
  .transform((thing) => thing);

const parse = (body) =>
  parseAnswer('The CDN', { status: 200, headers: new Headers(), body, call: 'GET /things/*' }, Thing, 'read it');

test.each([
  [{}, 'id is missing, where text or a number was expected'],
  [['planted'], 'the body is a list, where an object was expected'],
  [{ id: 1, size: 'planted' }, 'size is text, where a number was expected'],
  [{ id: 1, network: 'planted' }, 'network is text, where STAGING or PRODUCTION was expected'],
  [{ id: 1, items: { planted: { ttl: null } } }, 'items.*.ttl is null, where a number was expected'],
  [{ id: 1, rule: { name: 'planted', children: [{}] } }, 'rule.children[0].name is missing, where text was expected'],
  [{ id: 1, one: ['planted', 'planted'] }, 'one is not of the expected form'],
])('%j is refused by call and field, with no value and no blame on the address', (body, fault) => {
  expect(() => parse(body)).toThrow(NotUnderstood);
  expect(() => parse(body)).toThrow(
    `Asked to read it (GET /things/*), The CDN gave an answer that Driftline does not understand: ${fault}. Please`,
  );
  expect(() => parse(body)).not.toThrow(/planted|address|proxy/);
});

test('only an answer that is not JSON points at the address', () => {
  expect(() => parse(undefined)).toThrow(/not JSON. Check the API's address, and any proxy/);
});
