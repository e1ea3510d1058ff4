// Microsoft's own answers, through the parsers and the field tables. The conformance suite has the other direction.
import { describe, expect, test } from 'vitest';
import { group, toPlain } from '../../src/core/value/value.ts';
import { ArmClient } from '../../src/providers/azure/api/client.ts';
import { isAbsent, refusal } from '../../src/providers/azure/api/errors.ts';
import { apiVersionOf } from '../../src/providers/azure/api/versions.ts';
import { SHAPES } from '../../src/providers/azure/fields/layouts.ts';
import { flatten } from '../../src/providers/azure/fields/read.ts';
import { unmodelledIn } from '../../src/providers/azure/fields/unread.ts';
import { bodyFor } from '../../src/providers/azure/fields/write.ts';
import { BUILD_ORDER, childId, KINDS, parseId, referent } from '../../src/providers/azure/ids.ts';
import { readObject } from '../../src/providers/azure/read/read-object.ts';
import { hasFailed, isRunning } from '../../src/providers/azure/repair/operations.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { CORPUS, isLog, isPoll, misfitsIn, newestVersionOf, readCorpus, samples, specificationOf } from './azure.ts';

const unmasked = (value) => value;
const ALL = CORPUS ? samples() : [];
const OBJECTS = ALL.filter(({ url, status, body }) => status < 300 && body && !isPoll(url) && !isLog(url));
/** A profile's scrubbing rule has the operator EqualsAny, which takes no selector. */
const UNREAD = { profile: ['selector'] };
const LAYOUTS = { rule: ['rule', 'rule-5'] };

/** A client to which Azure gives this answer, and then no further page. */
function clientFor({ url, status, body }) {
  const answers = [{ status, body, headers: new Headers() }];
  const get = async () => answers.shift() ?? { status: 200, body: { value: [] } };
  return new ArmClient({ get }, url.origin);
}

async function objectsIn(sample) {
  const { pathname } = sample.url;
  const id = parseId(pathname);
  if (id) return [{ id, arm: await clientFor(sample).get(id) }];
  const { parent, kind } = parseId(`${pathname}/any`);
  const listed = await clientFor(sample).children(parent, kind);
  expect(listed).toHaveLength(sample.body.value.length);
  return listed.map((arm) => ({ id: childId(parent, kind, arm.id.split('/').at(-1)), arm }));
}

const typeOf = (kind) => `${KINDS[kind].namespace ?? typeOf(KINDS[kind].parent)}/${KINDS[kind].segment}`;

/** An object in which every property that can be written is set, with each kind of element in its lists. */
function fullest(schema, $defs) {
  const { $ref, oneOf, items, properties, type } = schema;
  if ($ref) return fullest($defs[$ref.split('/').at(-1)], $defs);
  if (oneOf) return oneOf.flatMap((one) => fullest(one, $defs));
  if (items) return [fullest(items, $defs)];
  if (!properties) return [schema.const ?? { string: 'Enabled', integer: 1, boolean: true }[type] ?? { a: 'b' }];
  const writable = Object.entries(properties).filter(([, { readOnly }]) => !readOnly);
  return [Object.fromEntries(writable.map(([name, one]) => [name, fullest(one, $defs)[0]]))];
}

describe.skipIf(!CORPUS)("Microsoft's data", () => {
  test.each(OBJECTS)('$name is read whole, and can be written again from its fields', async (sample) => {
    for (const { id, arm } of await objectsIn(sample))
      for (const layout of LAYOUTS[id.kind] ?? [id.kind]) {
        const { fields, fault } = readObject(id, layout, arm, unmasked);
        expect(fault).toBeUndefined();
        const { resources, $defs } = specificationOf(typeOf(id.kind), apiVersionOf(id.kind));
        for (const { property } of unmodelledIn(SHAPES[layout].fields, flatten(arm)))
          expect(JSON.stringify([resources, $defs])).not.toContain(`"${property}"`);
        if (['profile', 'secret'].includes(id.kind)) continue;

        const writing = { mask: unmasked, secrets: new Map(), idOf: (kind, short) => referent(id, kind, short).path };
        const body = bodyFor(SHAPES[layout], { location: arm.location }, { from: undefined, to: fields }, writing);
        const compared = ({ entries }) =>
          toPlain(group(Object.entries(entries).filter(([name]) => !SHAPES[layout].fields[name].uncompared)));
        expect(compared(readObject(id, layout, body, unmasked).fields)).toEqual(compared(fields));
        const url = new URL(`${sample.url.origin}${id.path}?api-version=${apiVersionOf(id.kind)}`);
        expect(misfitsIn({ method: 'PUT', url, status: 200, request: { body }, answer: {} })).toEqual([]);
      }
  });

  test.each(ALL.filter(({ url }) => isPoll(url)))('$name is followed', async (sample) => {
    const operation = await clientFor(sample).operation(sample.url.href);
    expect(operation?.status).toBe(sample.body.status);
    expect([isRunning(operation), hasFailed(operation)]).toEqual([sample.body.status === 'InProgress', false]);
  });

  test.each(ALL.filter(({ url }) => isLog(url)))('$name has a time, an author and an object', async (sample) => {
    const group = `${sample.url.pathname.split('/providers')[0]}/resourceGroups/any`;
    const { rows, unread } = await clientFor(sample).activity(
      parseId(`${group}/providers/Microsoft.Cdn/profiles/any`),
      0,
      1,
    );
    expect([rows.length, unread]).toEqual([sample.body.value.length, 0]);
    for (const { eventTimestamp, caller, authorization } of rows)
      expect([eventTimestamp, caller, parseId(authorization.scope)]).toEqual([
        expect.any(Number),
        expect.any(String),
        expect.any(Object),
      ]);
  });

  test('only a 404 is a deletion, and a refusal keeps its code', () => {
    const refusals = [...ALL, ...readCorpus('azure/recorded/errors.json')].filter(({ status }) => status >= 400);
    expect(refusals.length).toBeGreaterThan(5);
    for (const answer of refusals) {
      expect(isAbsent(answer)).toBe(answer.status === 404);
      expect(refusal(answer, 'write').message).toContain(answer.body.error.code);
    }
  });

  test.each(BUILD_ORDER)('%s: the version is the newest, and a row reads all that it can set', (kind) => {
    const type = typeOf(kind);
    expect(apiVersionOf(kind)).toBe(newestVersionOf(type));
    const { resources, $defs } = specificationOf(type, apiVersionOf(kind));
    const [, schema] = Object.entries(resources).find(([name]) => name.toLowerCase() === type.toLowerCase());
    const { fields } = SHAPES[kind === 'rule-set' ? 'batch-rule-set' : kind];
    const unread = unmodelledIn(fields, flatten(fullest(schema, $defs)[0])).map(({ property }) => property);
    expect(unread).toEqual(UNREAD[kind] ?? []);
  });

  test('polls, deletions, pages and the Activity Log fit too', async () => {
    const exchanges = [];
    const world = await createAzureWorld({ settings: { pageSize: 2 }, observe: (one) => exchanges.push(one) });
    const { account, ids, azure } = world;
    account.update(ids.origin('web', 'east'), { weight: 9 });
    account.delete(ids.rule('Security', 'Frames'));
    world.clock.advance(600_000);
    await world.scan();
    await world.engine.history.catchUp();
    const { id } = await world.repair('restore');
    const undo = await world.engine.repairs.prepareUndo(id, 'ben');
    azure.failNextOperation(/Frames/);
    await world.confirm(undo, { typedName: undo.service.name });

    const calls = exchanges.map(({ method, url }) => (isPoll(url) ? 'poll' : isLog(url) ? 'log' : method));
    expect(new Set(calls)).toEqual(new Set(['GET', 'PUT', 'DELETE', 'poll', 'log']));
    expect([...new Set(exchanges.flatMap(misfitsIn))]).toEqual([]);
  });
});
