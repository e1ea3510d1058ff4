// Properties that must hold for every field of every table, on random configurations.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare } from '../../src/core/diff/compare.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { normalise } from '../../src/core/value/normalise.ts';
import { SERVICE_TABLES } from '../../src/providers/fastly/fields/service.ts';
import { DICTIONARY_ITEMS } from '../../src/providers/fastly/fields/versionless.ts';
import { fastly } from '../../src/providers/fastly/index.ts';
import { CORPUS, corpusJson } from '../support/files.ts';

const SEEDED = { seed: 20_260_302, numRuns: 60 };
const mask = createMask(new Uint8Array(32));
const names = fc.oneof(fc.stringMatching(/^[a-z (/).]{1,8}$/), fc.constantFrom('__proto__', 'constructor', '0'));
const words = fc.stringMatching(/^[a-z]{1,6}$/);

/** Raw attributes as a state holds them. Nothing is left to the CDN, so that every field is compared. */
function attributes(table) {
  const compared = Object.entries(table).filter(([name, field]) => !field.uncompared && name !== 'waf');
  return fc.record(Object.fromEntries(compared.map(([name, field]) => [name, attribute(field)])));
}

function attribute(field) {
  const element = () => fc.tuple(names, attributes(field.fields)).map(([name, fields]) => ({ ...fields, name }));
  return {
    string: () => words,
    int: () => fc.nat(1000),
    bool: () => fc.boolean(),
    set: () => fc.uniqueArray(words, { minLength: 2, maxLength: 3 }),
    map: () => fc.dictionary(names, fc.string(), { minKeys: 1 }),
    block: () => attributes(field.fields).map((fields) => [fields]),
    collection: () => fc.uniqueArray(element(), { selector: ({ name }) => name, maxLength: 2 }),
  }[field.type]();
}

/** The same configuration as the API would give it: other names, strings for numbers, and sets in another order. */
function asApi(table, raw, shuffle = (list) => list) {
  const convert = (field, value) => {
    if (field.type === 'collection')
      return shuffle(value).map((one) => ({ ...asApi(field.fields, one, shuffle), name: one.name }));
    if (field.type === 'block') return asApi(field.fields, value[0], shuffle);
    if (field.type === 'set') return shuffle(value);
    return field.type === 'map' ? value : String(field.type === 'bool' ? Number(value) : value);
  };
  const present = Object.entries(table).filter(([name]) => Object.hasOwn(raw, name));
  return Object.fromEntries(present.map(([name, field]) => [field.api ?? name, convert(field, raw[name])]));
}

/** Every single edit that can be made to `raw`, as [path, kind, make]. */
function editsOf(table, raw, at = []) {
  return Object.entries(table).flatMap(([name, field]) => {
    if (!Object.hasOwn(raw, name)) return [];
    const [path, value] = [[...at, name], raw[name]];
    if (field.type === 'block') return editsOf(field.fields, value[0], path);
    if (field.type === 'set')
      return [[[...path, field.canonical?.(value[0]) ?? value[0]], 'removed', () => value.shift()]];
    if (field.type === 'map') return [[[...path, 'NEW'], 'added', () => Object.assign(value, { NEW: '' })]];
    if (field.type !== 'collection')
      return [[path, 'changed', () => Object.assign(raw, { [name]: field.type === 'bool' ? !value : value + 1 })]];
    return value.flatMap((element, index) => [
      [[...path, element.name], 'removed', () => value.splice(index, 1)],
      [[...path, 'NEW'], 'added', () => value.push({ ...element, name: 'NEW' })],
      ...editsOf(field.fields, element, [...path, element.name]),
    ]);
  });
}

const compareRaw = (table, state, live) =>
  compare(table, normalise(table, state, { side: 'state', mask }), normalise(table, live, { side: 'live', mask }));

describe.each(Object.entries({ ...SERVICE_TABLES, items: DICTIONARY_ITEMS }))('the %s table', (_, table) => {
  const nothing = { differences: [], notCompared: [], cosmetic: [] };

  test('anything equals itself', () => {
    fc.assert(
      fc.property(
        attributes(table),
        (state) => void expect(compareRaw(table, state, asApi(table, state))).toEqual(nothing),
      ),
      SEEDED,
    );
  });

  test('shuffling a set changes nothing', () => {
    fc.assert(
      fc.property(attributes(table), fc.infiniteStream(fc.nat()), (state, random) => {
        const shuffle = (list) =>
          list
            .map((one) => [random.next().value, one])
            .sort(([a], [b]) => a - b)
            .map(([, one]) => one);
        expect(compareRaw(table, state, asApi(table, state, shuffle))).toEqual(nothing);
      }),
      SEEDED,
    );
  });

  test('one random edit gives exactly one difference', () => {
    fc.assert(
      fc.property(attributes(table), fc.noBias(fc.nat()), (state, choice) => {
        const edited = structuredClone(state);
        const edits = editsOf(table, edited);
        const [path, kind, make] = edits[choice % edits.length];
        make();
        expect(compareRaw(table, state, asApi(table, edited)).differences).toMatchObject([{ path, kind }]);
      }),
      { ...SEEDED, numRuns: 150 },
    );
  });
});

describe.skipIf(!CORPUS)("against the provider's schema", () => {
  /** Keys, ids that change with every clone, and the attributes that only say where a resource lives. */
  const NOT_FIELDS = new Set([
    'name',
    'ratelimiter_id',
    'link_id',
    'staged_version',
    'domain_id',
    'id',
    'ip',
    'subnet',
  ]);

  function gaps(table, { attributes = {}, blocks = {} }, at) {
    return Object.entries({ ...attributes, ...blocks }).flatMap(([name, spec]) => {
      const field = table[name];
      if (!field) return spec.api === null || NOT_FIELDS.has(name) ? [] : [`${at}.${name} is missing`];
      if (spec.attributes) return gaps(field.fields, spec, `${at}.${name}`);
      const apiName = /^\w+$/.test(spec.api ?? '') ? spec.api : undefined;
      return [
        spec.sensitive && !field.secret && `${at}.${name} is not masked`,
        apiName && apiName !== (field.api ?? name) && `${at}.${name} is ${apiName} in the API`,
        ['int', 'bool'].includes(spec.type) && field.type !== spec.type && `${at}.${name} is ${spec.type}`,
      ].filter(Boolean);
    });
  }

  test('every attribute that the API has is in a table, under the right name and type, and masked if sensitive', () => {
    const { resources } = corpusJson('fastly/provider-schema.json');
    expect(
      Object.entries(resources).flatMap(([type, schema]) => gaps(fastly.of({ type }).fields, schema, type)),
    ).toEqual([]);
  });

  test('all 28 logging kinds are listed at their paths', () => {
    const { blocks } = corpusJson('fastly/provider-schema.json').resources.fastly_service_vcl;
    const logging = Object.entries(blocks).filter(([name]) => name.startsWith('logging_'));
    expect(logging).toHaveLength(28);
    for (const [name, { apiPath }] of logging)
      expect(apiPath).toBe(`/service/{id}/version/{n}/${SERVICE_TABLES.vcl[name].api}`);
  });
});
